// The names of passes, buckets and resources reach a debugger through KHR_debug.
#include "gl/gl_test.hpp"

namespace drawq::test {
namespace {

class GlLabels : public GlTest {
protected:
    void SetUp() override {
        if (!epoxy_has_gl_extension("GL_KHR_debug")) GTEST_SKIP() << "this context has no KHR_debug";
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
        glDebugMessageCallback(&hear, &heard);
    }
    void TearDown() override {
        if (IsSkipped()) return;
        glDebugMessageCallback(nullptr, nullptr);
        // Mesa leaks the groups that are open when a context goes.
        while (integer(GL_DEBUG_GROUP_STACK_DEPTH) > 1) glPopDebugGroup();
    }

    /// A frame of one pass. Each bucket has a callback, which adds a dot to `heard` and then runs `work`.
    Status run_named(
        std::string_view pass_name, std::initializer_list<std::string_view> buckets,
        const Callback& work = [] {}) {
        Frame frame(device());
        frame.begin();
        Pass& pass = frame.add_pass({.name = pass_name, .view = offscreen_.view()});
        for (const std::string_view name : buckets) {
            Brush(pass.add_bucket({.name = name}).recorder()).call([&] {
                heard += '.';
                work();
            });
        }
        return frame.end();
    }

    static std::string label_of(GLenum kind, GLuint object) {
        std::string label(static_cast<std::size_t>(integer(GL_MAX_LABEL_LENGTH)), '\0');
        GLsizei length = 0;
        glGetObjectLabel(kind, object, static_cast<GLsizei>(label.size()), &length, label.data());
        return label.substr(0, static_cast<std::size_t>(length));
    }
    static void push_group() { glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "own"); }

    std::string heard;  ///< Each group as its name and brackets round its contents.

private:
    static void GLAPIENTRY hear(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                                GLsizei length, const GLchar* text, const void* into) {
        std::string& story = *static_cast<std::string*>(const_cast<void*>(into));
        if (type == GL_DEBUG_TYPE_PUSH_GROUP)
            story += std::string(text, static_cast<std::size_t>(length)) + '(';
        if (type == GL_DEBUG_TYPE_POP_GROUP) story += ')';
    }

    Offscreen offscreen_{device(), {1, 1}};
};
DRAWQ_ON_GL_AND_ES(GlLabels);

TEST_P(GlLabels, NamedPassesAndBucketsAreGroups) {
    ASSERT_OK(run_named("scene", {"opaque", "", "glass"}));
    ASSERT_OK(run_named("", {"first", "second"}));
    EXPECT_EQ(heard, "scene(opaque(.).glass(.))first(.)second(.)");
}

TEST_P(GlLabels, ResourcesHaveTheirNames) {
    const auto texture_name = [&](const TextureDesc& desc) { return must(device().native(texture(desc))); };
    EXPECT_EQ(label_of(GL_TEXTURE, texture_name({.size = {1, 1}, .name = "sky", .kind = TextureKind::cube})),
              "sky");
    EXPECT_EQ(label_of(GL_RENDERBUFFER, texture_name({.size = {1, 1}, .name = "edges", .samples = 4})),
              "edges");
    const Buffer bones = must(device().create_buffer(bytes_of(1), std::string_view("bones and more", 5)));
    EXPECT_EQ(label_of(GL_BUFFER, must(device().native(bones))), "bones");

    GLuint program = 0;
    const auto spy = Intercept<&glLinkProgram>::editing([&](GLuint linked) { program = linked; });
    shader(solid_shader);
    EXPECT_EQ(label_of(GL_PROGRAM, program), "solid");
}

TEST_P(GlLabels, ALongNameIsCutBetweenCharacters) {
    const auto plain_part = [](GLenum limit) {
        return std::string(static_cast<std::size_t>(integer(limit)) - 2, 'a');
    };
    const std::string two_bytes = "\xC3\xA4";
    const std::string label = plain_part(GL_MAX_LABEL_LENGTH);
    EXPECT_EQ(
        label_of(GL_TEXTURE, must(device().native(texture({.size = {1, 1}, .name = label + two_bytes})))),
        label);
    const std::string group = plain_part(GL_MAX_DEBUG_MESSAGE_LENGTH);
    ASSERT_OK(run_named(group + two_bytes, {group + "bc"}));
    EXPECT_EQ(heard, group + '(' + group + "b(.))");
}

TEST_P(GlLabels, ACallbackThatThrowsLeavesNoGroupOpen) {
    push_group();
    const Callback throwing = [] {
        push_group();
        throw 7;
    };
    EXPECT_THROW(static_cast<void>(run_named("scene", {"opaque"}, throwing)), int);
    EXPECT_EQ(heard, "own(scene(opaque(.own()))");
    EXPECT_EQ(integer(GL_DEBUG_GROUP_STACK_DEPTH), 2);
}

TEST_P(GlLabels, GroupsThatTheStackHasNoRoomForAreLeftOut) {
    const GLint depth = integer(GL_MAX_DEBUG_GROUP_STACK_DEPTH) - 1;
    while (integer(GL_DEBUG_GROUP_STACK_DEPTH) < depth) push_group();
    heard.clear();
    ASSERT_OK(run_named("scene", {"opaque", "glass"}));
    EXPECT_EQ(heard, "scene(..)");
    EXPECT_EQ(integer(GL_DEBUG_GROUP_STACK_DEPTH), depth);
}

}  // namespace
}  // namespace drawq::test
