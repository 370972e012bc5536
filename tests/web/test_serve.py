import re
import signal
from urllib.request import urlopen

from tests.line.drivers import finish


def test_serve_prints_a_way_in_and_works_the_queue_for_other_commands(separate, notice):
    server = separate.start("serve", "--port", "0")
    address = re.search(r"http://\S+", server.stdout.readline().decode())[0]
    link = re.search(r"http://\S+", server.stdout.readline().decode())[0]
    assert address.startswith("http://127.0.0.1:")
    with urlopen(f"{address}healthz") as health, urlopen(link) as welcome:
        assert (health.read(), b"Welcome, Admin" in welcome.read()) == (b"ok\n", True)
    assert separate.run(notice("lamp.pdf", "Item: Lamp", "Price: 12")).states == {
        "lamp.pdf": "published"
    }
    server.send_signal(signal.SIGTERM)
    assert finish(server).status == 0


def test_other_machines_are_let_in_only_under_a_stated_address(line):
    refused = line.call("serve", "--host", "0.0.0.0")
    assert (refused.status, "TALLYPORT_URL" in refused.err) == (2, True)
