/* What a lecturer puts in notes and on slides. */
#include "support/folder.h"
#include "support/viewers.h"

static const char textbook[] = "tree:[[[3,5],[6,9]],[[1,2],[0,-1]]]";

/* Runs a script in which `s` is saddle, $1 is the tree, and `tex` compiles a file or fails. */
static const char *with_tex(const char *script) {
    require_installed("pdflatex");
    require_installed("pdftotext");
    char whole[2048];
    snprintf(whole, sizeof whole,
             "set -e; s() { " BUILD_FOLDER "/bin/saddle \"$@\"; }\n"
             "tex() { pdflatex -halt-on-error -interaction=nonstopmode $1 >log && ! grep Overfull "
             "log || { tail -n 30 log; exit 1; }; }\n%s",
             script);
    return output_of(shell_run("", whole, textbook), 0);
}

TEST(fragments_go_into_one_document_and_fit_its_page) {
    const char *text = with_tex(
        "s explain \"$1\" --fragment --out a.tex; s explain random-tree:3,4 --fragment --out "
        "b.tex\n"
        "s explain 'matrix:[[2,-1,4],[-3,5,0]]' --fragment --out c.tex; s convert 'matrix:[[1,2]]' "
        "--fragment --out d.tex\n"
        "printf %s "
        "'\\documentclass{article}\\usepackage{tikz}\\newcommand\\fitted{mine}\\begin{document}"
        "\\input{a}\\input{b}\\input{c}\\input{d}\\fitted\\end{document}' >notes.tex; tex notes; "
        "pdftotext notes.pdf -");
    require_text(text, "∞, 5]");
    require_text(text, "Indifference");
    require_text(text, "mine");
}

TEST(a_walk_through_has_a_slide_for_each_step) {
    if (current_level() == LIGHT)
        skip();
    const char *text =
        with_tex("s explain \"$1\" --format beamer --out slides.tex; tex slides; pdfinfo "
                 "slides.pdf | grep Pages | tr -s ' '\n"
                 "pdftotext -f 9 -l 9 slides.pdf - | grep -F -e 'Step ' -e '[6, 5]' | sort\n"
                 "s explain \"$1\" --step all --out notes.tex; tex notes; pdftotext notes.pdf - | "
                 "grep -c 'Step .* of 19'\n"
                 "s explain 'matrix:[[2,-1,4],[-3,5,0],[-4,-2,-1]]' --format beamer --out "
                 "table.tex; tex table");
    require_text(text, "Pages: 20\n");
    require_text(text, "[6, 5]\n");
    require_text(text, "Step 8 of 19");
    require_text(text, "\n19\n");
}

TEST(pictures_of_an_older_walk_are_pointed_out) {
    output_of(saddle("explain", "tree:[[3,5],[4,9],[1,2]]", "--step", "all", "--out", "s.svg"), 0);
    const run_result *run = saddle("explain", "tree:[3,5]", "--step", "all", "--out", "s.svg");
    output_of(run, 0);
    require_text(run->err, "any after it are older");
}

TEST(a_walk_through_has_a_picture_for_each_step) {
    output_of(saddle("explain", textbook, "--step", "all", "--out", "w.svg"), 0);
    assert_string_equal(
        output_of(shell("ls | sed -n '1p;$p'; grep -cF '[6, 5]' w-07.svg w-08.svg"), 0),
        "w-01.svg\nw-19.svg\nw-07.svg:0\nw-08.svg:1\n");
    require_refusal(saddle("explain", textbook, "--step", "20", "--format", "svg"),
                    "only 19 steps");
    require_refusal(saddle("explain", textbook, "--fragment"), "--fragment does not apply");
}

TEST(only_plain_mathematics_is_left_as_it_is_and_only_on_request) {
    const char *tree =
        "tree:[\"a_1\" -> 1, \"$\\\\frac{\\\\alpha}{2} + x'$\" -> 2, \"$\\\\input{x}$\" -> 3, "
        "\"a_1_2\" -> 4, \"$x^^41$\" -> 5, \"$\\\\frac1$\" -> 6]";
    assert_null(strstr(output_of(saddle("explain", tree, "--format", "latex"), 0), "a_1"));
    static char latex[1 << 16];
    snprintf(latex, sizeof latex, "%s",
             output_of(saddle("explain", tree, "--format", "latex", "--math"), 0));
    require_text(latex, "$a_1$");
    require_text(latex, "$\\frac{\\alpha}{2} + x'$");
    assert_null(strstr(latex, "\\input"));
    assert_null(strstr(latex, "^^"));
    require_text(view_latex_text(latex), "a_1_2");
}

TEST(a_table_is_shown_after_each_removal_and_with_its_equations) {
    const char *text = output_of(saddle("explain", "matrix:[[3,-1,4],[-2,1,5]]"), 0);
    require_text(text, "C3 (step 1)");
    require_text(
        text,
        "  C1  3p - 2(1 - p) = v\n  C2  -p + (1 - p) = v\nThese hold with p = 3/7 and v = 1/7.");
    text = output_of(saddle("explain", "matrix:[[0,-1,1],[1,0,-1],[-1,1,0]]"), 0);
    require_text(text, "  R1  -q2 + q3 = v\n");
    require_text(text, "q1 + q2 + q3 = 1\n");
    require_text(output_of(saddle("explain", "matrix:[[(2,1),(0,0)],[(0,0),(1,2)]]"), 0),
                 "  C1  p = w\n  C2  2(1 - p) = w\nThese hold with p = 2/3 and w = 2/3.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(fragments_go_into_one_document_and_fit_its_page),
        folder_test(a_walk_through_has_a_slide_for_each_step),
        folder_test(pictures_of_an_older_walk_are_pointed_out),
        folder_test(a_walk_through_has_a_picture_for_each_step),
        cmocka_unit_test(only_plain_mathematics_is_left_as_it_is_and_only_on_request),
        cmocka_unit_test(a_table_is_shown_after_each_removal_and_with_its_equations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
