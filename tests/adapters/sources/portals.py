from tests.adapters.sources.visiting import Visitor
from tests.servers.loopback import Answer

LOGIN_BOX = '<form action="/login"><input name="u"><input type="PASSWORD" name="p"></form>'


def pdf(words="flyer", **headers):
    return Answer(f"%PDF-1.7 {words}", headers={"Content-Type": "application/pdf", **headers})


def links(*addresses):
    return "".join(f'<a href="{address}">Flyer</a>' for address in addresses)


def stock(portal, count):
    names = [f"tour {number}.pdf" for number in range(count)]
    for name in names:
        portal.put(name, f"%PDF-1.7 {name}".encode())
    return names


def visitor_of(portal, *others, **settings):
    allowed = portal.allowed_hosts.union(*(other.allowed_hosts for other in others))
    return Visitor("portal", allowed, **portal.settings(**settings))
