"""Mail as programs write it."""

import io
from email.message import EmailMessage
from email.utils import make_msgid

from PIL import Image

SENDER = "sales@north.example"


def mail(subject="Offer", *, sender=SENDER, text="See attached.", html=None, files=None):
    message = EmailMessage()
    message["From"], message["Subject"] = sender, subject
    message["Message-ID"] = make_msgid(domain="north.example")
    message.set_content(text)
    if html:
        message.add_alternative(html, subtype="html")
    for name, content in (files or {}).items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message


def picture(width, height):
    stream = io.BytesIO()
    Image.new("1", (width, height)).save(stream, "PNG")
    return stream.getvalue()
