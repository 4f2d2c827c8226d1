"""An import-linter contract for packages from outside astarlab, which pyproject.toml configures."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class OutsidePackages(Contract):
    """One layer may import the browser's packages, and one any other third-party package.

    The built-in contracts would need every third-party package named in advance.
    """

    browser_packages = fields.SetField(subfield=fields.StringField())
    browser_layer = fields.StringField()
    third_party_layer = fields.StringField()
    exceptions = fields.SetField(subfield=fields.StringField())

    def check(self, graph, verbose):
        packages = {module.partition(".")[0] for module in graph.modules}
        outside = packages - sys.stdlib_module_names - {"astarlab"}
        breaches = [
            f"{importer} imports {package}"
            for package in sorted(outside)
            for importer in sorted(graph.find_modules_that_directly_import(package))
            if not f"{importer}.".startswith(f"{self._layer_for(package)}.")
        ]
        breaches = [breach for breach in breaches if breach not in self.exceptions]
        return ContractCheck(kept=not breaches, metadata={"breaches": breaches})

    def _layer_for(self, package):
        return self.browser_layer if package in self.browser_packages else self.third_party_layer

    def render_broken_contract(self, check):
        for breach in check.metadata["breaches"]:
            output.print_error(breach)
