"""The text of HTML, a paragraph a line."""

import re

from selectolax.lexbor import LexborHTMLParser

TAG = r"</[a-zA-Z][\w:]*>|<(?i:br|p|hr|img|div|li)\b[^<>]*>|<!--"
BREAKING_TAG = re.compile(
    r"(?=</?(?:p|br|hr|div|h[1-6]|li|[uod]l|d[td]|t[rdh]|table|caption|blockquote|fig\w+|section|article"
    r"|header|footer|aside|center|pre)\b)",
    re.IGNORECASE,
)
UNSPOKEN_TAGS = ["script", "style", "noscript", "iframe", "template", "svg", "video", "audio", "object"]
SPOKEN_TAG_NAME = re.compile(rf"</?(?!(?:{'|'.join(UNSPOKEN_TAGS)})\b)[a-z][^\s/<>]*", re.IGNORECASE)
MOST_NESTED_TAGS = 2000
PARAGRAPH = "\u2029"


def without_markup(html: str) -> str:
    html = BREAKING_TAG.sub(PARAGRAPH, html)
    if html.count("<") > MOST_NESTED_TAGS:
        # At each tag the parser looks through all the open ones. A `wbr` holds nothing, so none stays open.
        html = SPOKEN_TAG_NAME.sub("<wbr", html)
    tree = LexborHTMLParser(html)
    tree.strip_tags(UNSPOKEN_TAGS)
    return (tree.body.text() if tree.body else "").replace("\n", " ").replace(PARAGRAPH, "\n")
