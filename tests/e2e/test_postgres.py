"""The platform with its records in PostgreSQL."""

import pytest

from harness import connect
from harness.client import Client
from harness.demo import run_demo
from harness.operator import Operator
from harness.player import STAKED_POOL
from harness.ports import free_ports
from harness.postgres import Postgres, execute
from harness.processes import arbiter
from harness.servers import INTERNAL_SERVICES, PAIR_AT_ONCE, Apart, is_healthy
from harness.table import SCHOLARS_MATE, Table

SQL_SERVICES = ("accounts", "draw", "ledger", "rating")


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server.start()


@pytest.fixture
def database(postgres):
    return postgres.new_database()


def test_a_staked_demo_is_kept_in_the_database_alone_and_audited_there(database, start_up, tmp_path):
    first = start_up("--database", database)
    receipts = run_demo(tmp_path / "out", "--data", first.data, "--pool", STAKED_POOL)
    books = Operator(first).books()
    assert first.process.stop() == 0 and not list(first.data.glob("*.sqlite"))

    second = start_up(data=tmp_path / "elsewhere", ARBITER_DATABASE=database)
    assert Operator(second).books() == books
    assert connect.post(second.port, "GetReceipt", {"game_id": receipts[0]["game_id"]}).ok()["receipt"] == receipts[0]

    outcome = arbiter("audit", "--database", database)
    assert outcome.returncode == 0 and f"{len(receipts)} receipts" in outcome.stdout
    execute(database, "UPDATE arbiter_ledger.balances SET balance = balance + 1 WHERE account = 'house'")
    outcome = arbiter("audit", "--database", database)
    assert outcome.returncode == 1 and "the balance of house" in outcome.stderr


def test_two_replicas_of_each_service_start_at_once_on_an_empty_database(database, tmp_path):
    with Apart(tmp_path / "data") as cluster:
        cluster.prepare(*PAIR_AT_ONCE, "--database", database, spare_ports=2 * len(SQL_SERVICES))
        ports = {name: cluster.spare_port + 2 * i for i, name in enumerate(SQL_SERVICES)}
        replicas = {}
        for name in (*INTERNAL_SERVICES, "gateway"):
            cluster.serve(name)
            if name in ports:
                replicas[name] = cluster.serve_replica(name, ports[name])
        cluster.wait_for_health()
        for name, replica in replicas.items():
            replica.wait_until(lambda: is_healthy(ports[name] + 1), f"the health of the second {name}")

        def ask_both(name, method, package):
            return [Client(cluster.channel(port), cluster.credential("cluster"), package).call(method)
                    for port in (cluster.ports[name], ports[name])]

        one, other = ask_both("accounts", "GetTokenKey", "arbiter.accounts.v1")
        assert one.key and one == other
        one, other = ask_both("draw", "ListSigningKeys", "arbiter.api.v1")
        assert len(one.keys) == 1 and one == other
        Table(cluster).draw_colours().play(SCHOLARS_MATE).receipt()
    assert "1 receipts" in arbiter("audit", "--database", database).stdout


def test_an_empty_database_does_not_pass_an_audit(database):
    outcome = arbiter("audit", "--database", database)
    assert outcome.returncode == 1 and "arbiter_ledger" in outcome.stderr


def test_a_database_that_is_not_there_is_named_without_its_password(postgres, tmp_path):
    url = postgres.url("absent").replace("@", ":my-password@", 1)
    outcome = arbiter("up", "--data", tmp_path / "data", "--port", free_ports(4), "--database", url)
    assert outcome.returncode == 1 and "absent" in outcome.stderr and "my-password" not in outcome.stderr


@pytest.mark.parametrize("flags, given", [
    ((), (False, 0)),
    (("--auto-verify", "on", "--welcome-grant", "5"), (True, 5)),
])
def test_with_a_database_nobody_is_verified_or_paid_unless_the_operator_says_so(database, start_up, flags, given):
    operator = Operator(start_up("--database", database, *flags))
    player = operator.call("GetPlayer", player=operator.user(verified=False).username)
    assert (player.account.player.verified, player.wallet.balance) == given
