"""Import-linter contracts that also hold for modules and libraries which nobody has listed."""

import sys
from abc import abstractmethod
from typing import cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class _ListsStrays(Contract):
    @abstractmethod
    def strays(self, graph: ImportGraph) -> list[str]: ...

    def check(self, graph: ImportGraph, verbose: bool, **_: object) -> ContractCheck:
        strays = sorted(self.strays(graph))
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for stray in check.metadata["strays"]:
            output.print_error(stray)


class AllowedLibraries(_ListsStrays):
    """`package` imports only itself, the standard library and `libraries`."""

    package = fields.StringField()
    libraries = fields.ListField(subfield=fields.StringField())

    def strays(self, graph: ImportGraph) -> list[str]:
        package = cast(str, self.package)
        allowed = {package, *cast(list[str], self.libraries), *sys.stdlib_module_names}
        return [
            f"{module} imports {imported}"
            for module in {package, *graph.find_descendants(package)}
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in allowed
        ]


class FewLooseModules(_ListsStrays):
    """At most so many modules, `__init__` among them, lie in `package` outside its folders."""

    package = fields.StringField()
    most = fields.IntegerField()

    def strays(self, graph: ImportGraph) -> list[str]:
        package = cast(str, self.package)
        loose = [package, *(graph.find_children(package) - _folders(graph, package))]
        return [f"{one} lies loose" for one in loose] if len(loose) > cast(int, self.most) else []


def _folders(graph: ImportGraph, package: str) -> set[str]:
    return {child for child in graph.find_children(package) if graph.find_children(child)}
