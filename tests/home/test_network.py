import json
import re
from dataclasses import replace

import pytest

from scorekeeper.app import create_app
from scorekeeper.home.network import addresses_to_announce, likeliest_first
from scorekeeper.settings import Settings
from scorekeeper.web.home.upkeep import is_for_phones
from tests.fixtures.homes import in_a_network_of_its_own


@pytest.mark.parametrize(
    ("wifi", "others"),
    [
        (("en0", "10.0.0.23"), [("bridge100", "192.168.64.1"), ("utun3", "10.8.0.2")]),
        (("en1", "192.168.1.9"), [("bridge100", "192.168.64.1"), ("vmenet0", "192.168.105.2")]),
        (("wlp2s0", "172.16.4.4"), [("docker0", "172.17.0.1"), ("enp1s0", "192.168.7.2")]),
        (("eth0", "10.1.1.8"), [("tailscale0", "100.70.1.2"), ("virbr0", "192.168.122.1")]),
        (
            ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23"),
            [
                ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
                ("Hyper-V Virtual Ethernet Adapter", "192.168.80.5"),
                ("TAP-Windows Adapter V9", "192.168.9.6"),
            ],
        ),
    ],
)
def test_the_wifi_comes_first_and_the_others_are_listed(wifi, others):
    first, *rest = likeliest_first([*others, wifi])
    assert (first, sorted(rest)) == (wifi[1], sorted(address for _, address in others))


def test_nothing_is_announced_on_loopback_or_with_a_public_url(settings):
    public = replace(settings, public_url="https://scores.example.org")
    cases = [(settings, "127.0.0.1"), (settings, "::1"), (public, "0.0.0.0"), (settings, "0.0.0.0")]
    assert [is_for_phones(*case) for case in cases] == [False, False, False, True]
    assert addresses_to_announce("127.0.0.1") == []


def test_the_name_is_this_database_s_own(app, settings, tmp_path):
    marks = [create_app(each).config["MARK"] for each in (settings, Settings(tmp_path / "other"))]
    assert app.config["MARK"] == marks[0] != marks[1]


def test_the_name_follows_a_change_of_address(app, settings):
    seen = json.loads(in_a_network_of_its_own("tests.home.moving_house", settings.data))
    assert seen["name"] == f"scorekeeper-{app.config['MARK']}.local"
    assert (seen["before"], seen["after"]) == (["10.0.0.23"], ["10.0.0.57"])
    assert seen["page"] == ["10.0.0.57", seen["name"], "192.168.64.1"]
    assert re.search(
        r"Or open http://10.0.0.23:8000/j/\w+\n.* http://192.168.64.1:8000", seen["terminal"]
    )
    assert seen["status"] == 0


def test_the_manual_s_public_host_works_behind_caddy(tmp_path):
    seen = json.loads(in_a_network_of_its_own("tests.home.behind_caddy", tmp_path, needs=["caddy"]))
    assert seen == {
        "secure": True,
        "strangers": [403, 404],
        "saved": [200, True],
        "links": ["https://scores.example.org"],
        # One visitor's wrong codes stop that visitor alone.
        "guesses": [429, 422],
    }


def test_autostart_the_wifi_and_a_tunnel_work_together(tmp_path):
    said = in_a_network_of_its_own("tests.home.behind_tunnel", tmp_path, needs=["caddy"])
    tunnel, wifi = "https://den.tunnel.example", "http://10.0.0.23:8000"
    assert json.loads(said) == {
        "before it is named": [404, 403],
        "test": 200,
        "the computer's codes": [tunnel, wifi],
        tunnel: {"starts a game": 200, "secure": True, "stranger": 403},
        wifi: {"starts a game": 200, "secure": False, "stranger": 403},
        "the computer's page": 404,
    }
