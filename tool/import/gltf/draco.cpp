#include "import/gltf/draco.h"

#include <draco/compression/decode.h>

namespace
{

draco_attribute read_attribute(sw_arena *arena, draco::PointAttribute &attribute, uint32_t count)
{
    /* Encoders disagree on this flag, so the file's accessor decides. */
    attribute.set_normalized(false);
    size_t width = attribute.num_components();
    float *values = SW_ARRAY(arena, float, width *count);
    for (uint32_t i = 0; i < count; i++) {
        attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(i)), &values[i * width]);
    }
    return {static_cast<int>(attribute.unique_id()), values, static_cast<int>(width)};
}

} // namespace

bool draco_decode(sw_arena *arena, sw_bytes bytes, draco_mesh *out, sw_error *error)
{
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes.data), bytes.size);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        return sw_error_set(error, "%s", decoded.status().error_msg());
    }
    draco::Mesh &mesh = *decoded.value();
    out->vertex_count = static_cast<int>(mesh.num_points());
    out->attribute_count = mesh.num_attributes();
    out->attributes = SW_ARRAY(arena, draco_attribute, out->attribute_count);
    for (int i = 0; i < out->attribute_count; i++) {
        out->attributes[i] = read_attribute(arena, *mesh.attribute(i), mesh.num_points());
    }
    out->corner_count = 3 * static_cast<int>(mesh.num_faces());
    out->corners = SW_ARRAY(arena, float, out->corner_count);
    for (int i = 0; i < out->corner_count; i++) {
        out->corners[i] = static_cast<float>(mesh.face(draco::FaceIndex(i / 3))[i % 3].value());
    }
    return true;
}
