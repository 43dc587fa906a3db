"""LaTeX, HTML and console prompts blanked out, so that what they dress can be read as plain text.

Every character that stays keeps its place, which lets an edit find it in the original.
"""

import html
import re

from ols_lab.tables.places import mask

TEX_DRESS = (
    r"\\(?:left|right|[bB]igg?[lr]?|hline|toprule|midrule|bottomrule|centering|q?quad|displaystyle"
    r"|text(?:bf|it|rm)?|math(?:bf|rm|it)|boldsymbol|bm|vec|caption)(?![a-zA-Z])"
    r"|\\c(?:line|midrule)(?:\(\w+\))?\{[\d-]+\}|\\[,;! ()\[\]{}]|(?<!\\)\$|[{}~]"
)
TEX_BEGIN = r"\\begin\{\w+\*?\}(?:\[\w*!?\])?(?:\{(?:[lcr|@ ]|p?\{[^{}\n]{0,9}\})+\})?"
TEX_END = r"\\end\{\w+\*?\}"
TRANSPOSE = r"([)\]])[ \t]*(?:\^[ \t]*(?:[T⊤t]|\\top|\\intercal|\\prime)(?!\w)|[ᵀ′’⊤])"
INLINE_DATA = r"(?i)^[ \t.]*(?:input |(?:clear|end|datalines|cards|run|data \w+);?$)|;$| \$(?!\d)"
"""What Stata and SAS write around a table that is typed into a program."""
RULE_AMONG_NUMBERS = r"(?<=\d\n)(?:---|===)[-= ]*(?=\n *[-+.]?\d)"
"""Such a rule may divide two tables, as a blank line may."""
CALL_AFTERWARDS = r"^[ \t>]*(?:\w+[ \t]*(?:<-|=)[ \t]*)?(?:lm|summary|plot|abline|print|coef)\(.*"


def undress(text: str) -> tuple[str, str]:
    """The plain text, and its separator if the markup settles that."""
    if re.search(r"<t[dh][\s>]", text, re.IGNORECASE):
        return _html(text), "\t"
    if re.search(r"\\(?:begin\{|left ?[(\[\\])|&.*\\\\|\$ ?\(|\\\{", text[:20_000]):
        return _latex(text)
    if re.match(r"\s*(##|#>) ", text) and not re.search(r"^(?!##|#>).*\d", text, re.MULTILINE):
        return mask(text, r"^(?:##|#>)"), ""
    if re.search(r"^[ \t.]*input( +[\w$]+)+;?$", text[:2000], re.MULTILINE | re.IGNORECASE):
        return mask(text, INLINE_DATA), ""
    if re.search(r"^ *\[1\] +[-.\dN]", text[:2000], re.MULTILINE):
        return _printed_vectors(text), ""
    return mask(text, RULE_AMONG_NUMBERS) if "\n---" in text or "\n===" in text else text, ""


def _printed_vectors(text: str) -> str:
    """R starts each line of a vector with an index, which is no value. Each vector gets one line."""
    text = mask(text, r"\n *\[(?!1\])\d+\]")
    return mask(mask(text, r"^(?:> *([\w.$]+) *)\n *\[1\]", r"\1:"), r"^ *\[1\]")


def plain_literals(text: str) -> str:
    """Typed vectors and matrices without what only decorates them."""
    if re.match(r'\s*\{\s*"[^"]*":\s*\{\s*"\d+":', text):  # pandas numbers each value of a column.
        text = mask(text, r'"\d+":')
    text = mask(text, r"\.reshape\(\(?(?:-?\d+, ?1|1, ?-1)\)?\)")
    return mask(mask(text, CALL_AFTERWARDS), TRANSPOSE, r"\1'")


def _html(text: str) -> str:
    text = mask(text, r"(?is)<(style|script|head)\b[^<]*(?:<(?!/?\1)[^<]*)*</\1>|[\t\n]")
    text = mask(text, r"(?i)</t[dh]> *(?=<t[dh][ >])", "\t")
    text = mask(text, r"(?i)</(?:tr|table|caption|p|h\d)>|<table", "\n")
    text = mask(text, r"<[^<>]*>|(?<=\n)[^<>\n]*>")
    return re.sub(r"\S+", lambda word: html.unescape(word[0]).ljust(len(word[0])), text)


def _latex(text: str) -> tuple[str, str]:
    is_matrix = re.search(r"matrix\}|[=(\[] *\\begin", text)
    is_table = "&" in text and not is_matrix
    text = mask(text, r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2")
    text = mask(text, r"_\{(\w+)\}", r"_\1")
    if is_table:
        text = mask(mask(text, "\n"), rf"\\\\(?:\[\w+\])?|{TEX_BEGIN}|{TEX_END}", "\n")
    else:
        text = mask(mask(mask(text, r"\\\\", ";"), TEX_BEGIN, "["), "&")
        text = re.sub(TEX_END, lambda found: "]".rjust(len(found[0])), text)
    return mask(mask(text, TEX_DRESS), r"\\([%$_#])", r" \1"), "&" if is_table else ""
