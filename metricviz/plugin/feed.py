"""The posts as an Atom feed (RFC 4287)."""

import re
import uuid
from urllib.parse import urljoin
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from mkdocs.config.defaults import MkDocsConfig

from metricviz.plugin.posts import Author, Post

PATH = "feed.xml"
TYPE = "application/atom+xml"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")  # even when escaped


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = ElementTree.SubElement(parent, tag, attributes)
    element.text = _NOT_XML.sub("", text)
    return element


def _add_author(parent: Element, author: Author) -> None:
    person = _add(parent, "author")
    _add(person, "name", author.name)
    if author.url:
        _add(person, "uri", author.url)


def _address(config: MkDocsConfig, path: str) -> str:
    """Without `site_url` it is relative, and a reader resolves it from where it found the feed."""
    return urljoin(config.site_url or "", path) or "./"


def _identity(config: MkDocsConfig, path: str) -> str:
    """This may not be relative."""
    if config.site_url:
        return _address(config, path)
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{config.site_name}/{path}").urn


def _when(post: Post) -> str:
    return post.moment.isoformat(timespec="seconds").replace("+00:00", "Z")


def _add_entry(feed: Element, post: Post, config: MkDocsConfig) -> None:
    entry = _add(feed, "entry")
    _add(entry, "title", post.title)
    _add(entry, "link", rel="alternate", type="text/html", href=_address(config, post.page.url))
    _add(entry, "id", _identity(config, post.page.url))
    _add(entry, "published", _when(post))
    _add(entry, "updated", _when(post))
    for author in post.authors:
        _add_author(entry, author)
    if post.description:
        _add(entry, "summary", post.description)


def atom(posts: list[Post], config: MkDocsConfig) -> bytes:
    """`posts` come oldest first, and there is at least one."""
    language = str(config.theme.locale).replace("_", "-")
    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": language})
    _add(feed, "title", config.site_name)
    if config.site_description:
        _add(feed, "subtitle", config.site_description)
    _add(feed, "link", rel="self", type=TYPE, href=_address(config, PATH))
    _add(feed, "link", rel="alternate", type="text/html", href=_address(config, ""))
    _add(feed, "id", _identity(config, PATH))
    _add(feed, "updated", _when(posts[-1]))
    _add_author(feed, Author(config.site_author or config.site_name))  # for the entries that name none
    for post in reversed(posts):
        _add_entry(feed, post, config)
    ElementTree.indent(feed)
    written: bytes = ElementTree.tostring(feed, encoding="utf-8", xml_declaration=True)
    return written + b"\n"
