"""axe-core, on whatever the page shows."""

from browser import axe_source

VIOLATIONS = """async () => {
    document.getAnimations().forEach(animation => animation.cancel());  // to their final colours
    const {violations} = await axe.run({resultTypes: ["violations"], preload: false});
    return violations.flatMap(({id, nodes}) =>
        nodes.map(node => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


def violations(app):
    app.frame()
    if not app.page.evaluate("'axe' in window"):
        app.page.evaluate(axe_source())
    return app.page.evaluate(VIOLATIONS)
