"""Tiny books in every input format, and what is read from them."""

import io
import zipfile

from talegraph import sources

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def load_all(folder, name, content, **options):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    (item,) = sources.find([path], sources.Options(**options))
    return list(sources.load(item))


def load_one(folder, name, content, **options):
    (document,) = load_all(folder, name, content, **options)
    return document


def paragraphs(document):
    return [" ".join(document.text[start:end].split()) for start, end in document.paragraphs]


def titles(document):
    return [chapter.title for chapter in document.chapters]


def speeches(document):
    return [(s.speaker, " ".join(document.text[s.start : s.end].split())) for s in document.speeches]


def skipped(document):
    return {part.reason: part.words for part in document.skipped}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def epub(pages, contents=(), *, version=3, extra=None):
    """`pages` gives bodies by file name, in spine order; None is listed but missing."""
    items = "".join(f'<item id="{n}" href="{n.replace(" ", "%20")}"/>' for n in sorted(pages))
    spine = "".join(f'<itemref idref="{name}"/>' for name in pages)
    if version == 3:
        items += '<item id="nav" href="nav" properties="nav"/>'
        links = "".join(f'<li><a href="{link}">{title}</a></li>' for link, title in contents)
        nav = f'<html><body><nav epub:type="toc"><ol>{links}</ol></nav></body></html>'
    else:
        items += '<item id="nav" href="nav" media-type="application/x-dtbncx+xml"/>'
        point = '<navPoint><navLabel><text>{1}</text></navLabel><content src="{0}"/></navPoint>'
        nav = f"<ncx><navMap>{''.join(point.format(*entry) for entry in contents)}</navMap></ncx>"
    page = '<?xml version="1.0" encoding="utf-8"?><html><head><title/></head><body>{}</body></html>'
    package = (
        f"<metadata><title>The Mill</title></metadata><manifest>{items}</manifest><spine>{spine}</spine>"
    )
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/package.opf"/></container>',
            "book/package.opf": f'<package xmlns="http://www.idpf.org/2007/opf">{package}</package>',
            "book/nav": nav,
            **{f"book/{name}": page.format(body) for name, body in sorted(pages.items()) if body is not None},
            **(extra or {}),
        }
    )


def tei(body, header=""):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader><text>{body}</text></TEI>'
    )


def docx(*styled_paragraphs):
    paragraph = '<w:p><w:pPr><w:pStyle w:val="{}"/></w:pPr><w:r><w:t>{}</w:t></w:r></w:p>'
    return word_file("".join(paragraph.format(*styled) for styled in styled_paragraphs))


def word_file(body, **parts):
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped({f"word/{n}.xml": f'<w:{n} xmlns:w="{WORD}">{xml}</w:{n}>' for n, xml in parts.items()})


def odt(body, styles=""):
    names = {"o": "office", "t": "text", "s": "style", "fo": "xsl-fo-compatible"}
    spaces = " ".join(f'xmlns:{p}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for p, n in names.items())
    content = f"<o:automatic-styles>{styles}</o:automatic-styles><o:body><o:text>{body}</o:text></o:body>"
    return zipped({"content.xml": f"<o:document-content {spaces}>{content}</o:document-content>"})


def rtf(body):
    return r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Times;}}\pard " + body + "}"


def pdf(*pages):
    """Each page is a list of (x, y, text), set in Courier."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for lines in pages:
        stream = "\n".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET" for x, y, text in lines)
        resources = f"/Resources<</Font<</F{font}>>>>/Contents {len(objects) + 2} 0 R"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 600]{resources}>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("cp1252")
