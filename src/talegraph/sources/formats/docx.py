"""Word documents, by way of HTML."""

import io
from xml.parsers.expat import ExpatError

import mammoth

from talegraph.sources.formats.archives import open_archive
from talegraph.sources.formats.html import html_blocks, parse_html
from talegraph.sources.items import Refusal
from talegraph.sources.manuscript import Manuscript, join_blocks

OLE_HEADER = b"\xd0\xcf\x11\xe0"
STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Heading 1'] => h2:fresh
p[style-name='Heading 2'] => h3:fresh
p[style-name='Heading 3'] => h4:fresh
p[style-name^='toc '] => !
p[style-name='Caption'] => !
"""


def read(data: bytes, encoding: str | None) -> Manuscript:
    if data.startswith(OLE_HEADER):
        raise Refusal("it is protected by a password, or is in Word's old format; save it as a plain DOCX")
    with open_archive(data, "a Word document"):
        try:
            converted = mammoth.convert_to_html(
                io.BytesIO(data),
                style_map=STYLES,
                include_embedded_style_map=False,
                convert_image=lambda _: [],
            )
        except RecursionError as error:
            raise Refusal("its elements are nested too deeply") from error
        except (ExpatError, KeyError, AttributeError) as error:
            raise Refusal(f"the Word document is damaged ({error})") from error
    return join_blocks(html_blocks(parse_html(converted.value)))
