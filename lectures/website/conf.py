"""Sphinx's settings."""

project = html_title = "Decision trees"
extensions = ["myst_parser"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
smartquotes = False
suppress_warnings = ["misc.highlighting_failure"]

html_theme = "furo"
html_theme_options = {
    "light_css_variables": {
        "font-stack": "Arimo, Helvetica, Arial, sans-serif",
        "font-stack--headings": "var(--font-stack)",
        "color-brand-primary": "#005a8f",
        "color-brand-content": "#005a8f",
        "color-brand-visited": "#005a8f",
    },
    "top_of_page_buttons": [],
}
html_show_copyright = html_show_sphinx = html_copy_source = html_use_index = False
html_css_files = ["site.css", "katex/katex.min.css", "fonts/400.css", "fonts/700.css"]
html_js_files = [("site.js", {"type": "module"})]
mathjax_path = "formulas.js"  # Sphinx would otherwise take MathJax from another host
mathjax_options = {"type": "module"}


def setup(app):
    # The pictures are drawn for white paper, so there is no dark theme.
    app.add_js_file(None, body='try { localStorage.setItem("theme", "light") } catch {}')
