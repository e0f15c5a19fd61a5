/* A document as a page that needs no other file. */
#include "render/assets/assets.h"
#include "render/document/document.h"
#include "render/markup/xml.h"

static void write_cell(const grid *table, const grid_cell *cell, bool in_margin, FILE *out) {
    const char *tag = cell->is_label ? "th" : "td";
    fprintf(out, "<%s class=\"%s%s%s\">", tag, in_margin ? "margin " : "",
            cell->boxed ? "boxed " : "", cell->struck ? "struck" : "");
    for (size_t i = 0; i < cell->count; i++) {
        const grid_piece *piece = table->pieces.items + cell->first + i;
        fprintf(out, "%s<span class=\"%s%s\">", i ? ", " : "",
                piece->marks & (MARK_BEST | MARK_LEAST) ? "under " : "",
                piece->marks & MARK_GREATEST ? "over" : "");
        saddle_xml_element(out, "", piece->text, "</span>");
    }
    fprintf(out, "</%s>", tag);
}

static void write_grid(const grid *table, FILE *out) {
    fprintf(out,
            "<figure><table>\n<tr><th colspan=\"2\"></th><th class=\"chooser\" colspan=\"%zu\">",
            table->columns - 1 - table->has_margins);
    saddle_xml_element(out, "", table->column_player.text, "</th></tr>\n");
    for (size_t row = 0; row < table->rows; row++) {
        fputs(row ? "<tr>" : "<tr><th></th>", out);
        if (row == 1) {
            fprintf(out, "<th class=\"chooser\" rowspan=\"%zu\">", table->rows - 1);
            saddle_xml_element(out, "", table->row_player.text, "</th>");
        }
        for (size_t column = 0; column < table->columns; column++)
            write_cell(table, grid_at(table, row, column),
                       table->has_margins &&
                           (row + 1 == table->rows || column + 1 == table->columns),
                       out);
        fputs("</tr>\n", out);
    }
    fputs("</table></figure>\n", out);
}

void saddle_document_html(const document *page, FILE *out) {
    saddle_html_begin(out, page->title.text, saddle_asset_document_css);
    fputs("</header>\n", out);
    for (size_t i = 0; i < page->blocks.count; i++) {
        const block *part = page->blocks.items + i;
        if (part->table) {
            write_grid(part->table, out);
        } else if (part->graph) {
            fputs("<figure>", out);
            saddle_plot_svg(part->graph, out);
            fputs("</figure>\n", out);
        } else if (part->kind == BLOCK_FIGURE) {
            fprintf(out, "<figure>%s</figure>\n", part->text.items);
        } else if (part->kind == BLOCK_NEW_PAGE) {
            saddle_xml_element(out, "<hr>\n<h1>", page->title.text, "</h1>\n");
        } else if (part->lead) {
            saddle_xml_element(out, i > 0 && part[-1].lead ? "<dt>" : "<dl><dt>", part->lead,
                               "</dt>");
            saddle_xml_element(out, "<dd>", part->text.items,
                               i + 1 < page->blocks.count && part[1].lead ? "</dd>\n"
                                                                          : "</dd></dl>\n");
        } else if (part->kind == BLOCK_HEADING) {
            saddle_xml_element(out, "<h2>", part->text.items, "</h2>\n");
        } else {
            saddle_xml_element(out, "<p>", part->text.items, "</p>\n");
        }
    }
    fputs("</body>\n</html>\n", out);
}
