"""The shapes of web and e-mail addresses, paths and dialled keys, whose marks are no punctuation."""

# Speech does not show an address, so `write` takes only these for the end of one.
USUAL_DOMAINS = "vn|com|net|org|gov|edu|info|biz|io|ai|app|dev|xyz|tv|asia|uk|us|ru|cn|jp|kr|de|fr|au|sg"
DOMAINS = (
    f"{USUAL_DOMAINS}|me|co|mobi|news|online|site|fm|ly|gl|int"
    "|th|tw|hk|ca|eu|it|es|nz|tr|ph|my|id|in|nl|pl|ua|ir|il|br|ch|be|se|cz"
)
_IN_CAPITALS = "VN|COM|Com|Vn|NET|ORG"
_NAME = "[A-Za-z0-9][-A-Za-z0-9]*"
ADDRESS = (
    rf"(?:[A-Za-z0-9][-+.A-Za-z0-9_]*@|(?:https?|ftp)://)?(?:{_NAME}\.)+(?:{DOMAINS}|{_IN_CAPITALS})"
    r"(?::\d+)?(?:/[-A-Za-z0-9_./?=&#%+~]*[A-Za-z0-9])?"
    rf"|(?:[A-Za-z0-9][-+.A-Za-z0-9_]*@|https?://|www\.)(?:{_NAME}\.)+[a-z]{{2,12}}"
)
LOOKS_LIKE_ADDRESS = rf"\S*(?:@|://)\S*|\S+\.(?:[a-z]{{2,}}|{_IN_CAPITALS})(?:[/:]\S*)?"  # if not well formed
PATH = r"/[A-Za-z][-.A-Za-z0-9_]*(?:/[-.A-Za-z0-9_]*[A-Za-z0-9])+"
KEYS = r"[*#]{1,3}\d+(?:[*#]+\d+)*#"  # dialled: *101#
