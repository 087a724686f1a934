"""`--speakers`: whose speech in a transcript is read."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sortal.errors import InputError
from sortal.readers.documents.document import Document

TARGET_CHILD = "Target_Child"
_EVERYONE = "all"


def spoken_by(
    documents: Iterable[Document], speakers: str | Sequence[str] | None
) -> Iterator[Document]:
    """Keep the speakers that are named by code or role, or else everyone but the target child.

    A transcript that comes twice, as in a zip beside its unpacked files, is read once. Documents
    that are not transcripts pass.
    """
    given = [speakers] if isinstance(speakers, str) else speakers or []
    wanted = {_key(name): name.strip() for names in given for name in names.split(",")}
    met: dict[str, str] = {}
    heard, any_kept = set(), False
    for document in documents:
        if document.is_speech:
            code, role = document.fields["speaker"], document.fields.get("role", "")
            met[code] = role
            is_named = wanted.keys() & {_key(code), _key(role), _EVERYONE}
            if not (is_named if wanted else role != TARGET_CHILD and code != "CHI"):
                continue
            if (speech := hash((document.title, str(document.fields), document.text))) in heard:
                continue
            heard.add(speech)
        any_kept = True
        yield document
    known = {_key(name) for pair in met.items() for name in pair} | {_EVERYONE}
    if wanted and not met:
        raise InputError("--speakers is for CHAT transcripts, and the corpus has none.")
    if unknown := [name for key, name in wanted.items() if key not in known]:
        listed = ", ".join(f"{code} ({role})" for code, role in sorted(met.items()))
        raise InputError(f"--speakers: there is no speaker '{unknown[0]}'. There are: {listed}.")
    if met and not any_kept:
        raise InputError("Only the target child speaks here. To read that, give --speakers CHI.")


def _key(name: str) -> str:
    return re.sub(r"[\s_]+", "_", name.strip().casefold())
