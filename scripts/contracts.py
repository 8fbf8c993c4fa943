"""An import-linter contract that lists what is allowed; the built-in ones list what is not."""

import sys
from typing import cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class AllowedLibraries(Contract):
    """`package` imports only itself, the standard library and `libraries`."""

    package = fields.StringField()
    libraries = fields.ListField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool, **_: object) -> ContractCheck:
        package = cast(str, self.package)
        allowed = {package, *cast(list[str], self.libraries), *sys.stdlib_module_names}
        strays = [
            f"{module} imports {imported}"
            for module in {package, *graph.find_descendants(package)}
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in allowed
        ]
        return ContractCheck(kept=not strays, metadata={"strays": sorted(strays)})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for stray in check.metadata["strays"]:
            output.print_error(stray)
