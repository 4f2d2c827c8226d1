// <python-editor>: CodeMirror, which comes with PyScript and is fetched when first shown.
// It fires "edited" at each change, and "run" on Ctrl+Enter.

// CodeMirror's own colours are made for white. These keep their hues, and suit either background.
function inBothSchemes({ HighlightStyle, defaultHighlightStyle }) {
  const readable = (hue) => `color-mix(in oklab, ${hue} 60%, var(--ink))`;
  const coloured = defaultHighlightStyle.specs.filter((spec) => spec.color);
  return HighlightStyle.define(coloured.map((spec) => ({ ...spec, color: readable(spec.color) })));
}

class PythonEditor extends HTMLElement {
  #view = null;
  #extensions = [];
  #states = new Map(); // by the id of a text, so that each has its own undo
  #id = "";
  #code = "";
  #line = 0;

  get value() {
    return this.#view?.state.doc.toString() ?? this.#code;
  }

  // Shows the text that has this id, and marks the line of an error.
  show(code, line, id) {
    if (!this.shadowRoot) this.#mount();
    if (this.#view) this.#states.set(this.#id, this.#view.state);
    [this.#code, this.#line, this.#id] = [code, line, id];
    if (!this.#view) return;
    const { state } = this.#view;
    const known = this.#states.get(id);
    const fresh = () => state.constructor.create({ doc: code, extensions: this.#extensions });
    const wanted = known?.doc.eq(state.toText(code)) ? known : fresh();
    if (wanted !== state) this.#view.setState(wanted);
    this.#view.dispatch({});
  }

  #fire(name) {
    return this.dispatchEvent(new Event(name, { bubbles: true }));
  }

  async #mount() {
    // In a shadow root CodeMirror adopts its styles, which the content security policy allows.
    const root = this.attachShadow({ mode: "open" });
    const { codemirror } = await import(document.querySelector("script[src$='core.js']").src);
    const [{ EditorView, basicSetup }, { python }, language, { indentWithTab }, view] =
      await Promise.all(["core", "python", "language", "commands", "view"].map((n) => codemirror[n]));
    const markError = ({ state: { doc } }) => {
      if (this.#line < 1 || this.#line > doc.lines) return view.Decoration.none;
      const mark = view.Decoration.line({ class: "error" });
      return view.Decoration.set([mark.range(doc.line(this.#line).from)]);
    };
    const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href: "static/editor.css" });
    root.append(sheet);
    this.#extensions = [
      view.keymap.of([{ key: "Mod-Enter", run: () => this.#fire("run") }, indentWithTab]),
      basicSetup,
      python(),
      language.syntaxHighlighting(inBothSchemes(language)),
      language.indentUnit.of("    "),
      EditorView.lineWrapping,
      EditorView.decorations.of(markError),
      EditorView.contentAttributes.of({ "aria-label": "Your code, in Python", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.#fire("edited")),
    ];
    this.#view = new EditorView({ root, parent: root, doc: this.#code, extensions: this.#extensions });
  }
}

customElements.define("python-editor", PythonEditor);
