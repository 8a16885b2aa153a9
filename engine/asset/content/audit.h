/* What a check of the content needs to know of how it was read. */
#ifndef SWARF_ASSET_AUDIT_H
#define SWARF_ASSET_AUDIT_H

#include <swarf/content.h>

/* Hands `audit` to the reader of every JSON file from here on. */
void sw_content_audit(sw_content *content, sw_json_audit *audit);

/* Lists the paths of all that has been asked for, and of what went into those models. */
sw_texts sw_content_sources(const sw_content *content, sw_arena *arena);

#endif
