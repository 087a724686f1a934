"""What site generators add to Markdown: Hugo, Jekyll (Liquid), Jinja, MDX, MkDocs and Pandoc."""

import re

# Each pattern starts with a plain character, which makes the search fast, and stops at the next
# opening of its kind, which keeps it linear.
_OPEN = r"\{(?:\{\{?[<%]|%-?)\s*+"
_CLOSE = r"\{(?:\{[<%]\s*/\s*|%-?\s*end)"
_NOT_PROSE = r"comment|highlight|code\w*|mermaid|math|katex|[\w-]+(?=[^{}]*\b(?:code)?lang\w*=)"
_TAGS_AROUND_CODE = re.compile(
    rf"{_OPEN}({_NOT_PROSE})\b(?:[^{{]++|(?!{_OPEN}\1\b)\{{)*?{_CLOSE}\1\b[^{{}}]*\}}+"
)
_CODE = r"`(?P<ticks>`*+)(?:[^`\n]++|\n(?!\n)|(?!`(?P=ticks))`)*+`(?P=ticks)"
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_HUGO_TAG = re.compile(r"\{\{\{?[<%](?:(?!\{\{[<%]).)*?[>%]\}\}+", re.DOTALL)  # even inside code
_TAG = "|".join(
    [
        r"\{%(?:(?!\{%).)*?%\}|\{\{[^{}]*+\}\}+",  # Liquid and Jinja
        r"\{#\s[^{}]*#\}|\{/\*(?:(?!\{/\*).)*?\*/\}",  # comments
        r"\{ ?(?:[:#.][\w .#:/-]|\w+=)[^{}\n]*+\}|\{-\}|\{[a-z:]+\}(?=`)",  # attributes and roles
        rf"""</?[A-Z][a-z][\w.]*+(?:\s++[\w:-]++(?:=(?:"[^"]*+"|'[^']*+'|{_BRACES}))?)*+\s*/?>""",
        r"\$\$(?:(?!\n\n)[^$])++\$\$",
        r"\[(?:\^[\w-]+\]:?|![A-Za-z]+\]|-?@[^\[\]\n]*\](?![(\[])|TOC\])",  # notes and citations
    ]
)
_CODE_OR_TAG = re.compile(f"{_CODE}|{_TAG}", re.DOTALL)
_CODE_OR_EXPRESSION = re.compile(f"{_CODE}|{_BRACES}")
_SHOWN = re.compile(r"""\b(text|caption|term|term_id)\s*=\s*(["'])(.*?)\2""", re.DOTALL)
_BOX_LINE = re.compile(r"""\n[ \t]*+(?::::|!!! |\?\?\?\+? |=== ").*""")
_SCRIPT = re.compile(
    r"""\n(?:import (?:[^"';.]{1,500}\sfrom )?["']|export (?:const|default|function) )(?:.+\n)+"""
)
_DEFINITION = re.compile(r"\n[ \t]*+:[ \t]+")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]+)\]\]")
_ADDRESS = re.compile(r"https?://[^\s<>]*[\w/]")


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("", text)


def plain_markdown(text: str, is_mdx: bool) -> str:
    """The text with each tag replaced by the words that it shows, which are usually none."""
    text = _TAGS_AROUND_CODE.sub("", f"\n{text}\n")
    text = _CODE_OR_TAG.sub(_shown, _HUGO_TAG.sub(_shown, text))
    text = _BOX_LINE.sub("\n", _SCRIPT.sub("\n", text))
    if is_mdx:
        text = _CODE_OR_EXPRESSION.sub(_shown, text)
    return _WIKI_LINK.sub(r"\1", _DEFINITION.sub("\n\n", text))


def _shown(found: re.Match[str]) -> str:
    if found[0].startswith("`"):
        return found[0]
    if found.string.endswith("]: ", 0, found.start()):  # a link's definition needs some address
        return "#"
    shown = {name: value for name, _, value in _SHOWN.findall(found[0])}
    if "caption" in shown:
        return f"\n\n{shown['caption']}\n\n"
    # A tag that says nothing but which glossary entry it links to shows that entry's name.
    return shown.get("text", "".join(shown.values()) if found[0].count("=") == 1 else "")
