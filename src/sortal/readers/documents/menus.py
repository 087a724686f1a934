"""Taking the menus, sidebars and footers out of a web page.

What the standard's elements and roles mark as such is taken at its word. A class or an id is only
a hint, since a page on swallows may well have a section called "navigation".
"""

import re

from selectolax.lexbor import LexborNode

_MARKED = (
    "nav, footer, button:not(:is(h1, h2, h3, h4, h5, h6, dt) *),"
    "aside:not([class*=note], [class*=admonition], [role=note]),"
    "[role=navigation], [role=menu], [role=menubar], [role=banner], [role=contentinfo],"
    "[role=complementary], [role=search], [role=dialog], .sr-only, .visually-hidden, .skip-link,"
    ".mw-editsection, .navbox, .site-header, .site-footer, .cookie-banner, .cookie-notice,"
    ".cookie-consent, #cookie-banner, #cookie-notice, #cookie-consent"
)
_NAMED = "header, menu, p[class], :is(div, section, ul, ol, table, td):is([class], [id])"
_HINT = re.compile("nav(?:bar|igation)?|(?:main-)?menu|sidebar|breadcrumbs?|header|footer|toc")
_LINK_SHARE = 0.4  # of a menu's letters, which leaves room for labels such as "Next:"


def remove_menus(content: LexborNode) -> None:
    for node in content.css(_MARKED):
        if node != content:
            node.decompose(recursive=False)
    hinted = [node for node in content.css(_NAMED) if _HINT.search(_names(node))]
    page_prose = _letters(content)[0] if hinted else 0
    for node in [node for node in hinted if _is_menu(node, page_prose)]:
        node.decompose(recursive=False)


def _is_menu(node: LexborNode, page_prose: int) -> bool:
    prose, links = _letters(node)
    if 2 * prose > page_prose:  # a wrapper, named for the menu that it has beside the text
        return False
    if links > _LINK_SHARE * (prose + links):
        return True
    names = list(filter(_HINT.fullmatch, _names(node).split()))
    if not names or node.tag == "section" or _is_in_article(node):
        return False
    heading = node.css_first("h1, h2, h3, h4, h5, h6")
    return not heading or not (heading.tag in ("h1", "h2") or names[0] in heading.text().lower())


def _names(node: LexborNode) -> str:
    return f"{node.tag} {node.attrs.get('class')} {node.id}".lower()


def _letters(node: LexborNode) -> tuple[int, int]:
    """How much text is outside links, and how much inside. A heading's link is no menu item."""
    links = node.css("a[href]:not(:is(h1, h2, h3, h4, h5, h6, dt) *)")
    linked = sum(len(link.text(strip=True)) for link in links)
    return len(node.text(strip=True)) - linked, linked


def _is_in_article(node: LexborNode) -> bool:
    while (parent := node.parent) is not None and parent.is_element_node:
        if parent.tag in ("article", "main", "section") or parent.attrs.get("role") == "main":
            return True
        node = parent
    return False
