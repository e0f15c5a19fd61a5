/* The files beside this one, which the build compiles in. */
#ifndef SADDLE_RENDER_ASSETS_ASSETS_H
#define SADDLE_RENDER_ASSETS_ASSETS_H

extern const char saddle_asset_picture_css[];
extern const char saddle_asset_page_css[];
extern const char saddle_asset_document_css[];
extern const char saddle_asset_viewer_css[];
extern const char saddle_asset_viewer_js[];

#endif
