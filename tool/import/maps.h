/* Gives a material its maps, making them from other kinds of picture where a file has those. */
#ifndef TOOL_IMPORT_MAPS_H
#define TOOL_IMPORT_MAPS_H

#include "import/textures.h"

/* Returns whether two maps have the same UV set and transform. */
bool maps_lie_alike(const sw_model_map *a, const sw_model_map *b);

/* Takes a picture that is already what the map needs. Returns whether the material has the map. */
bool maps_set(source *from, sw_model_material *material, sw_model_map_kind kind,
              texture_request request);

/* Takes the colour map's alpha from `opacity`, and chooses the alpha mode that suits it. */
void maps_set_color(source *from, sw_model_material *material, texture_request color,
                    texture_request opacity);

/* Makes the colour map clear where `transmission` is, by the material's factor. */
void maps_set_glass(source *from, sw_model_material *material, texture_request color,
                    texture_request transmission);

/* Takes a normal map, or makes one if the picture looks like none and so holds heights. */
void maps_set_bumps(source *from, sw_model_material *material, texture_request request);

/* Joins two grey pictures, each of which takes its factor's place. Gloss is roughness reversed. */
void maps_set_finish(source *from, sw_model_material *material, texture_request roughness,
                     bool is_gloss, texture_request metal);

/* Turns a diffuse and a specular colour into a colour and metal. The material's colour is the
 * diffuse factor, and `specular` has the glossiness as its fourth. */
void maps_set_glossy(source *from, sw_model_material *material, sw_vec4 specular,
                     texture_request diffuse_map, texture_request specular_map);

#endif
