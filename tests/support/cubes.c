#include "support/cubes.h"

#include "asset/cooked.h"
#include "support/test.h"

/* Eight corners, 36 indices, two times and two places. */
#define DATA                                                                                   \
    "AAAAvwAAAL8AAAC/AAAAvwAAAL8AAAA/AAAAvwAAAD8AAAC/AAAAvwAAAD8AAAA/AAAAPwAAAL8AAAC/AAAAPwAA" \
    "AL8AAAA/AAAAPwAAAD8AAAC/AAAAPwAAAD8AAAA/AAEDAAMCBAYHBAcFAAQFAAUBAgMHAgcGAAIGAAYEAQUHAQcD" \
    "AAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAACAQAAAAAA="

void cubes_cook(const char *folder, const char *nodes, int animated)
{
    const char *clip = sw_arena_format(
        test_arena(),
        "'animations': [{'name': 'rise', 'samplers': [{'input': 2, 'output': 3}], 'channels': "
        "[{'sampler': 0, 'target': {'node': %d, 'path': 'translation'}}]}],",
        animated);
    char *text = sw_arena_format(
        test_arena(),
        "{'asset': {'version': '2.0'}, 'nodes': [%s], %s"
        "'buffers': [{'byteLength': 164, 'uri': 'data:application/octet-stream;base64," DATA "'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 164}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 8, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 96, 'componentType': 5121, 'count': 36, 'type': 'SCALAR'},"
        "{'bufferView': 0, 'byteOffset': 132, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},"
        "{'bufferView': 0, 'byteOffset': 140, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}],"
        "'materials': [{'name': 'red', 'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]},"
        "'extensions': {'KHR_materials_unlit': {}}},"
        "{'pbrMetallicRoughness': {'baseColorFactor': [0.5, 0.5, 0.5, 1], 'metallicFactor': 0}}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1, 'material': 1}]},"
        "{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1, 'material': 0}]}]}",
        nodes, animated >= 0 ? clip : "");
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    const char *command[] = {
        test_build("bin/swarf"), "cook", test_write("hall.gltf", text), "--force", "-o",
        test_scratch(folder),    NULL};
    sw_os_result result;
    assert_true(sw_process_run(test_arena(), command, &result, NULL));
    assert_int_equal(result.status, 0);
    assert_null(strstr(result.messages, "warning"));
}
