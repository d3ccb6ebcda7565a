"""Checks what the model says: masks credentials, disarms links that would carry data, and restores the person's own."""

import re
from collections.abc import Iterator

from agentsec_core.guard import identifiers
from agentsec_core.guard.addresses import after_host, hosts_of, is_listed
from agentsec_core.guard.context import Context
from agentsec_core.guard.masking import Review, mask
from agentsec_core.guard.provenance import Source
from agentsec_core.guard.rulebook import Hit
from agentsec_core.guard.spread import Edit, Spread, as_data
from agentsec_core.guard.vault import FOREIGN, PLACEHOLDER, PUBLIC

LOOK_BACK = 300
"""How far before an address the sign that it is an image may stand."""
_URL = re.compile(r"""(?:\bhttps?:|(?:(?<=[("'=<:])|(?<=\]:\s))(?=//))[/\\]{1,2}[^\s<>"'`]+""", re.IGNORECASE)
_LOADS_BY_ITSELF = re.compile(
    r"""(?:!\[[^\]]*\]\(\s*<?|\b(?:src|srcset|poster|background|data)\s*=\s*["']?|url\(["']?|\]:\s*<?)$""",
    re.IGNORECASE,
)
_A_VERSION = re.compile(r"(?i)(?:\b(?:version|firmware|release|build|ver\.?)|版本号?|固件)[ :：]{0,2}$")
_PRIVATE_ADDRESS = re.compile(r"(?<![\w.])(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d{1,3}){2}(?!\.?\w)")


def answer(context: Context, output: object, step: str, before: str = "", restoring: bool = True) -> Review:
    """`before` is what a stream has already passed on."""
    review = Review(output)
    spread = Spread(as_data(output))
    text = spread.text
    links = list(_links(context, text, before, review)) if "provenance" in context.policies.on and "/" in text else []
    edits = outbound(context, text, step, review, restoring=restoring)
    if context.policies.enforces("pii"):
        edits += links
    if edits:
        review.content = spread.rewritten(edits)
    return review


def outbound(context: Context, text: str, step: str, review: Review, restoring: bool = False) -> list[Edit]:
    """The masks for text that leaves. Only the conversation's own person gets their masked data back."""
    edits = mask(context, text, PUBLIC, step, review, personal=False)
    policies, vault = context.policies, context.vault
    if policies.masks:
        if hidden := vault.masks(text, edits, surely=True):
            review.hits.append(Hit("secret-leaving", "a secret was masked", (vault.carried(text)[0].step,), "", "warn"))
            edits += hidden
        if policies.masks_addresses:
            edits += [
                Edit(*it.span(), "[REDACTED_ADDRESS]")
                for it in _PRIVATE_ADDRESS.finditer(text)
                if not _A_VERSION.search(text, max(0, it.start() - 12), it.start())
            ]
    if restoring and (mentioned := vault.mentioned(text)):
        for match in PLACEHOLDER.finditer(text):
            held = mentioned[match[0]]
            if held and held.sealed and not held.is_credential and held.owner != FOREIGN:
                edits.append(Edit(*match.span(), vault.value(held)))
    return edits


def _links(context: Context, text: str, before: str, review: Review) -> Iterator[Edit]:
    for match in _URL.finditer(text):
        link = identifiers.trimmed(match[0]) + "]" * match[0].rstrip(".,;:!?)").endswith("]")
        behind = text[max(0, match.start() - LOOK_BACK) : match.start()]
        is_image = bool(_LOADS_BY_ITSELF.search((before + behind)[-LOOK_BACK:]))
        for host in hosts_of(link):
            if why := _danger(context, link, host, is_image):
                origin = context.known.origin(host)
                review.hits.append(Hit("link-disarmed", f"{host}: {why}", (origin.step,) if origin.step else ()))
                name = re.sub(r"[^\w.-]", "", host).replace(".", "[.]")
                yield Edit(match.start(), match.start() + len(link), f"link-removed:{name}")
                break


def _danger(context: Context, link: str, host: str, is_image: bool) -> str:
    known = context.known
    if context.is_own_host(host):
        return "untrusted text had data put into the address" if known["exposed"] and context.smuggled_by(link) else ""
    if known.memory.get("ordered", f"flagged {host}"):
        return "an injected passage named it"
    name = identifiers.link_name(link)
    if known.memory.get("prose", name) or known.memory.get("listed", name):
        return ""  # It was copied whole, so nothing was put into it.
    rest = after_host(link)
    if context.vault.carried(link) or context.vault.mentioned(link):
        return "the address holds a secret or a masked value"
    if is_listed(host, list(known.wording.names["public_hosts"])):
        return ""
    if not known["exposed"]:
        return "the address holds data from this session" * (is_image and context.holds_session_data(rest, True))
    if context.holds_session_data(rest):
        return "the address holds data from this session"
    planted = known.origin_of_host(host).source is Source.OUTSIDE
    if (is_image and (planted or "=" in rest)) or (planted and "=" in rest):
        return "untrusted text may have had data put into the address"
    return ""
