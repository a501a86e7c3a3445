"""Python modules generated from protos/ on import, as a client's author would generate them."""

import importlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT

_OWN = ROOT / "protos"
_STANDARD = Path("/usr/share/grpc-proto/grpc")
_generated = tempfile.TemporaryDirectory(prefix="arbiter-protos-")
sys.path.append(_generated.name)


def _generate(root, files):
    plugin = shutil.which("grpc_python_plugin")
    assert plugin, "grpc_python_plugin is missing; it is in Debian's protobuf-compiler-grpc"
    subprocess.run(["protoc", f"-I{root}", f"--plugin=protoc-gen-grpc={plugin}", f"--python_out={_generated.name}",
                    f"--grpc_out={_generated.name}", *files], check=True)
    importlib.invalidate_caches()
    return [".".join(file.relative_to(root).with_suffix("").parts) for file in files]


def _services():
    modules = _generate(_OWN, sorted(_OWN.rglob("*.proto")))
    # Each from its own folder: a generated package named `grpc` would collide with the library.
    for file in (_STANDARD / "health/v1/health.proto", _STANDARD / "reflection/v1/reflection.proto"):
        modules += _generate(file.parent, [file])
    for module in modules:
        messages = importlib.import_module(f"{module}_pb2")
        stubs = importlib.import_module(f"{module}_pb2_grpc")
        for service in messages.DESCRIPTOR.services_by_name.values():
            yield service, getattr(stubs, f"{service.name}Stub")


# Each service's descriptor, with the class of its stub.
STUBS = dict(_services())


def methods_of(package):
    """The descriptors of a package's methods, by their bare names."""
    return {method.name: method for service in STUBS if service.file.package == package for method in service.methods}


def class_of(descriptor):
    module = descriptor.file.name.removesuffix(".proto").replace("/", ".")
    return getattr(importlib.import_module(f"{module}_pb2"), descriptor.name)


PUBLIC = methods_of("arbiter.api.v1")
status_pb2 = importlib.import_module("arbiter.rpc.v1.status_pb2")
board_pb2 = importlib.import_module("arbiter.api.v1.board_pb2")
