import { python } from "@codemirror/lang-python";
import { EditorView, minimalSetup } from "codemirror";

// Shift and Enter runs the code, as in a notebook. Tab is left alone, so the keyboard can move on.
export function editor(parent, doc, run) {
  const runs = (event) => event.key === "Enter" && event.shiftKey && (run(), true);
  const extensions = [
    EditorView.domEventHandlers({ keydown: runs }),
    EditorView.contentAttributes.of({ "aria-label": "Python code" }),
    minimalSetup,
    python(),
  ];
  return new EditorView({ parent, doc, extensions });
}
