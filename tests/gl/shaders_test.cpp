// What GL makes of GLSL that is given at run time.
#include "gl/gl_test.hpp"

namespace drawq::test {
namespace {

class GlShaders : public GlTest {
protected:
    Status compile(const std::string& fragment) {
        return device().create_shader({.vertex = solid_shader.vertex, .fragment = {fragment}}).status();
    }
    static bool names_line(const Status& status, int line) {
        const std::string number = std::to_string(line);
        return fails_with(status, Error::shader_failed, ':' + number + '(') ||
               fails_with(status, Error::shader_failed, '(' + number + ')');
    }
    /// Draws one pixel to each of `colors` attachments.
    Status draw_to(std::size_t colors, const Draw& draw) {
        TargetDesc desc{first = texture({.size = {1, 1}})};
        for (std::size_t index = 1; index < colors; ++index)
            desc.more_colors[index - 1] = texture({.size = {1, 1}});
        return run({.view = {target(desc), {1, 1}}},
                   [&](Brush& brush) { brush.draw(draw, quad({0, 0, 1, 1})); });
    }

    Texture first = Texture::none;
};
DRAWQ_ON_GL_AND_ES(GlShaders);

TEST_P(GlShaders, ExtensionLinesKeepTheirConditionsAndEveryLineItsNumber) {
    const std::string lines =
        "vec4 earlier_code() { return vec4(1.0); }\r\n"
        "#ifndef GUARD\r\n"
        "#define GUARD\n"
        "/* //\n"
        "#extension GL_in_a_comment : require\n"
        "*/\n"
        "#ifdef VULKAN\n"
        "#extension GL_only_on_vulkan : require\n"
        "#elif defined(GUARD) && defined(DRAWQ_FRAGMENT)  // /*\n"
        "  # extension GL_maybe : enable /* This goes\n"
        "on. */\n"
        "#endif\n"
        "#define COLOR earlier_code()\n";
    EXPECT_OK(compile(lines + "#endif\nvoid main() { drawq_output(COLOR); }"));
    EXPECT_TRUE(names_line(compile(lines + "#endif\nvoid main() { drawq_output(unheard_of); }"), 15));
    const Status lacking = compile(lines + "#extension GL_unheard_of : require\n#endif\nvoid main() {}");
    EXPECT_TRUE(fails_with(lacking, Error::shader_failed, "GL_unheard_of"));
    EXPECT_TRUE(names_line(lacking, 14));
}

TEST_P(GlShaders, OnlyAStorageBlockRaisesTheVersion) {
    const std::string oldest = "#if __VERSION__ <= 330 && __VERSION__ != 310\nvoid main() {}\n#endif\n";
    EXPECT_OK(compile("// DRAWQ_STORAGE(0)\n" + oldest));
    // A block that is compiled out must not fail on a context without any.
    EXPECT_OK(compile("#ifdef VULKAN\nDRAWQ_STORAGE(0) Block { vec4 value; };\n#endif\nvoid main() {}"));
    const Status status =
        compile("DRAWQ_PASS_STORAGE_1 Block { vec4 value; };\nvoid main() { drawq_output(value); }");
    if (device().capabilities().fragment_storage_buffers > 0) {
        EXPECT_OK(status);
    } else {
        EXPECT_TRUE(fails_with(status, Error::missing_feature, "0 storage buffers in the fragment stage"));
    }
}

TEST_P(GlShaders, ACubeMayLieBetweenTwoTexturesOfTheArray) {
    const std::vector<Color> faces(6, green);
    const std::array<TextureBinding, 3> textures{
        {{texture("r")},
         {texture({.size = {1, 1}, .kind = TextureKind::cube}, std::as_bytes(std::span(faces)))},
         {texture("b")}}};
    const MaterialId material = add(Material{.textures = textures});
    const auto with_last = [&](const std::string& index) {
        return with_fragment(
            "DRAWQ_TEXTURE_1(samplerCube);\n#define LAST 2\n"
            "void main() { drawq_output(drawq_sample(0u, uv) + texture(drawq_texture_1, vec3(1.0)) + "
            "texture(drawq_textures[" +
            index + "], uv)); }");
    };
    for (const char* index : {"2", "LAST"}) {
        ASSERT_OK(draw_to(1, {with_last(index), material}));
        EXPECT_EQ(sketch(must(device().read(first))), "w") << index;
    }
    EXPECT_TRUE(
        fails_with(draw_to(1, {with_last("1"), material}), Error::invalid_argument, "also as a sampler2D"));
}

TEST_P(GlShaders, ASamplerThatNoTextureFitsIsRefused) {
    EXPECT_TRUE(fails_with(compile("DRAWQ_TEXTURE_3(highp sampler3D);\n"
                                   "void main() { drawq_output(texture(drawq_texture_3, vec3(0.0))); }"),
                           Error::shader_failed, "drawq_texture_3 must be"));
}

TEST_P(GlShaders, OutputsCountHoweverTheyAreDeclared) {
    const Draw draw{
        with_fragment("#define EXTRA(n) layout(location = n) out vec4\nEXTRA(1) pair[2];\n"
                      "#ifdef VULKAN\nDRAWQ_OUTPUT(3) vec4 absent;\n#endif\n"
                      "void main() { drawq_color = pair[0] = pair[1] = gl_FragCoord; }")};
    EXPECT_OK(draw_to(3, draw));
    EXPECT_TRUE(fails_with(draw_to(4, draw), Error::invalid_argument, "attachment 3"));
}

TEST_P(GlShaders, AnImageFormatThatEsLacksIsAMissingFeature) {
    if (!device().capabilities().compute) GTEST_SKIP() << "this context has no compute shaders";
    const ShaderSource source{
        .compute = {"layout(local_size_x = 1) in; DRAWQ_IMAGE(0, rg16f) writeonly image2D result;"
                    "void main() { imageStore(result, ivec2(0), vec4(1.0)); }"}};
    EXPECT_EQ(device().supports(Format::rg16f).storage, is_desktop());
    const Status status = device().create_shader(source).status();
    if (is_desktop()) {
        EXPECT_OK(status);
    } else {
        EXPECT_TRUE(fails_with(status, Error::missing_feature, "no images of rg16f"));
    }
}

}  // namespace
}  // namespace drawq::test
