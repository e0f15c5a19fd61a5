#include "support/viewers.h"

#include <unistd.h>

void require_installed(const char *program) {
    if (shell_run("", "command -v \"$1\"", program)->status != 0) {
        print_message("%s is not installed\n", program);
        skip();
    }
}

/* The command runs in a folder of its own, with the document in the file `in`. */
static const char *view(const char *document, const char *command, const char *argument) {
    char script[2048];
    snprintf(
        script, sizeof script,
        "set -e; folder=$(mktemp -d); trap 'rm -rf \"$folder\"' EXIT; cd \"$folder\"; cat >in; %s",
        command);
    const run_result *result = shell_run(document, script, argument);
    require(result->status == 0, "%s failed:\n%s%s", command, result->out, result->err);
    return result->out;
}

const char *view_xml_text(const char *xml) {
    require_installed("xmllint");
    return view(xml, "xmllint --nonet --xpath 'string(/)' in", "");
}

const char *view_dot_text(const char *dot) {
    require_installed("dot");
    require_installed("xmllint");
    return view(dot, "dot -Tsvg in >out; xmllint --nonet --xpath 'string(/)' out", "");
}

const char *view_latex_text(const char *latex) {
    require_installed("pdflatex");
    require_installed("pdftotext");
    return view(latex,
                "mv in in.tex; pdflatex -halt-on-error -interaction=nonstopmode in.tex >log || "
                "{ tail -n 30 log; false; }; pdftotext -raw in.pdf -",
                "");
}

const char *view_page(const char *html, const char *script) {
    require_installed("chromium");
    char command[1024];
    /* Chromium will not start as root with its sandbox on. */
    snprintf(
        command, sizeof command,
        "mv in page.html; cp \"$1\" check.js; echo '<meta charset=utf-8><iframe src=page.html "
        "width=360 height=640></iframe><pre></pre><script src=check.js></script>' >frame.html; "
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
        "--disable-background-networking --disable-component-update --user-data-dir=profile "
        "--allow-file-access-from-files %s --dump-dom \"file://$PWD/frame.html\"",
        geteuid() == 0 ? "--no-sandbox" : "");
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/support/%s", SOURCE_FOLDER, script);
    return view(html, command, path);
}
