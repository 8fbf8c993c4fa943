"""The site's own scripts and styles, in a form that loads from a folder.

A browser refuses modules from `file://`, but not a classic script. So one such script holds all the
modules, and hands them to the browser as `data:` addresses in an import map.
"""

import re

from msgspec import json

from service.web.files import site, style_names

Files = dict[str, bytes]

_RELATIVE = re.compile(r"""(\bfrom |\bimport ?\(?)(["`])(\.\.?)/""")
_LOADER = """(() => {
  const imports = {};
  for (const [name, source] of Object.entries(%s)) {
    imports[name] = "data:text/javascript;charset=utf-8," + encodeURIComponent(source);
  }
  const map = document.createElement("script");
  map.type = "importmap";
  map.textContent = JSON.stringify({ imports });
  document.head.append(map);
  import("triomphe/archive/main.js");
})();
"""


def assets() -> Files:
    files = site().files
    modules = {
        f"triomphe/{folder}/{name}": _with_bare_imports(folder, file.content.decode())
        for (folder, name), file in files.items()
        if name.endswith(".js")
    }
    return {
        "assets/site.js": _LOADER.encode() % json.encode(modules),
        "assets/site.css": b"\n".join(files["css", name].content for name in style_names(files)),
        "assets/icon.svg": files["site", "icon.svg"].content,
    }


def _with_bare_imports(folder: str, source: str) -> str:
    """Nothing is relative to a `data:` address."""
    starts = {".": f"triomphe/{folder}/", "..": "triomphe/"}
    return _RELATIVE.sub(lambda found: found[1] + found[2] + starts[found[3]], source)
