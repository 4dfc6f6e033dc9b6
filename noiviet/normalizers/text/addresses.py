"""The shapes of web and e-mail addresses, paths and dialled keys, whose marks are no punctuation."""

DOMAINS = (
    "vn|com|net|org|gov|edu|info|biz|io|ai|app|dev|xyz|tv|me|co|asia|mobi|news|online|site|fm|ly|gl|int"
    "|uk|us|ru|cn|jp|kr|de|fr|au|sg|th|tw|hk|ca|eu|it|es|nz|tr|ph|my|id|in|nl|pl|ua|ir|il|br|ch|be|se|cz"
)
_NAME = "[A-Za-z0-9][-A-Za-z0-9]*"
ADDRESS = (
    rf"(?:[A-Za-z0-9][-+.A-Za-z0-9_]*@|(?:https?|ftp)://)?(?:{_NAME}\.)+(?:{DOMAINS}|VN|COM|Com|Vn|NET|ORG)"
    r"(?::\d+)?(?:/[-A-Za-z0-9_./?=&#%+~]*[A-Za-z0-9])?"
    rf"|(?:[A-Za-z0-9][-+.A-Za-z0-9_]*@|https?://|www\.)(?:{_NAME}\.)+[a-z]{{2,12}}"
)
PATH = r"/[A-Za-z][-.A-Za-z0-9_]*(?:/[-.A-Za-z0-9_]*[A-Za-z0-9])+"
KEYS = r"[*#]{1,3}\d+(?:[*#]+\d+)*#"  # dialled: *101#
