"""DOCX: the body with its tables and text boxes, as it reads with changes accepted."""

from collections.abc import Iterator

import docx
from docx.oxml.ns import qn

from sortal import limits
from sortal.readers.documents.document import Document
from sortal.readers.documents.plain import clean_pieces
from sortal.readers.sources import Source, refusing

_TEXT = qn("w:t")
_MARKS = {
    qn("w:p"): "\n",
    qn("w:br"): "\n",
    qn("w:cr"): "\n",
    qn("w:tab"): " ",
    qn("w:noBreakHyphen"): "-",
}
_SECOND_COPIES = (
    qn("w:moveFrom"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)


def read_docx(source: Source) -> Iterator[Document]:
    with refusing(source, "it is damaged, locked with a password, or not a DOCX file"):
        file = docx.Document(source.whole_zip(limits.DOCUMENT_BYTES))
        body, title = file.element.body, file.core_properties.title
        for copy in list(body.iter(*_SECOND_COPIES)):
            copy.clear()
        content = "".join(
            (node.text or "") if node.tag == _TEXT else _MARKS[node.tag]
            for node in body.iter(_TEXT, *_MARKS)
        )
    # Text pasted from elsewhere can have a paragraph for each hard-wrapped line.
    for text in clean_pieces([content], source.options.language):
        yield Document(text, source.name, title or source.stem)
