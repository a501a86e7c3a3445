"""gRPC's own health and reflection services."""

import grpc
import pytest
from google.protobuf import descriptor_pb2

from harness import connect
from harness.client import Client
from harness.processes import PATIENCE
from harness.protos import PUBLIC, STUBS, class_of, methods_of


@pytest.fixture
def health(server):
    return Client(server.channel(), package="grpc.health.v1")


def reflect(server, **question):
    method = methods_of("grpc.reflection.v1")["ServerReflectionInfo"]
    stub = STUBS[method.containing_service](server.channel())
    [answer] = stub.ServerReflectionInfo(iter([class_of(method.input_type)(**question)]), timeout=PATIENCE)
    return answer


def test_healthz_is_200_once_the_server_has_said_that_it_is_ready(start_up):
    assert connect.get(start_up().port, "/healthz").status == 200


@pytest.mark.parametrize("service", ["", "arbiter.api.v1.GameService"])
def test_the_health_check_says_serving(health, service):
    answer = health.call("Check", service=service)
    assert answer.status == answer.SERVING


def test_the_health_of_an_unknown_service_is_not_found(health):
    with pytest.raises(grpc.RpcError) as raised:
        health.call("Check", service="arbiter.api.v1.ChequersService")
    assert raised.value.code() == grpc.StatusCode.NOT_FOUND


def test_reflection_lists_the_public_services_and_none_of_the_others(server):
    listed = {service.name for service in reflect(server, list_services="").list_services_response.service}
    assert {name for name in listed if not name.startswith("grpc.")} == {
        method.containing_service.full_name for method in PUBLIC.values()}


def test_reflection_gives_a_services_file_with_all_that_it_imports(server):
    answer = reflect(server, file_containing_symbol="arbiter.api.v1.GameService")
    files = [descriptor_pb2.FileDescriptorProto.FromString(file)
             for file in answer.file_descriptor_response.file_descriptor_proto]
    assert "MakeMove" in [method.name for method in files[0].service[0].method]
    assert {name for file in files for name in file.dependency} <= {file.name for file in files}
