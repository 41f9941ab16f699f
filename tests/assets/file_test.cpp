#include "assets/files.hpp"

namespace drawq::test {
namespace {

TEST(File, GivesItsBytesUpToTheLimit) {
    ScratchFolder folder;
    const std::string bytes("a\0\r\nb", 5);
    const std::filesystem::path path = folder.write("file", bytes);
    EXPECT_EQ(must(assets::read_file(path, 5)), bytes);
    EXPECT_REFUSAL(assets::read_file(path, 4), limit_exceeded, "file: 5 bytes", "limit of 4");
    EXPECT_REFUSAL(assets::read_file(folder.path()), unreadable_file, "not a regular file");
    EXPECT_REFUSAL(assets::read_file(folder.path() / "absent"), unreadable_file, "absent: ");
}

TEST(File, PathsStartAtTheFileThatNamesThem) {
    EXPECT_EQ(must(assets::resolve_path("maps/a.tmx", "..\\art\\b c.png")), "maps/../art/b c.png");
    EXPECT_EQ(must(assets::resolve_path("a.tmx", "12:30.png")), "12:30.png");
    EXPECT_REFUSAL(assets::resolve_path("a.tmx", ""), malformed_file, "not the name of a file");
}

TEST(File, UrlsAndSharesAreRefused) {
    for (const char* url :
         {"https://example.invalid/a.png", "data:image/png;base64,AA", R"(\\example.invalid\a.png)"}) {
        EXPECT_REFUSAL(assets::resolve_path("a.tmx", url), unsupported_file, "only local files");
    }
}

TEST(Picture, KeepsStraightAlphaAndRowOrder) {
    const Image image{{1, 2}, {{255, 0, 0, 128}, {1, 2, 3, 255}}};
    EXPECT_EQ(must(assets::decode_image(bmp_of(image), "a")), image);
}

TEST(Picture, CutShortAnywhereIsRefused) {
    const std::string whole = bmp_of(numbered_image({9, 9}));
    for (std::size_t length = 0; length < whole.size(); ++length) {
        EXPECT_FALSE(assets::decode_image(whole.substr(0, length), "a").ok()) << length;
    }
}

TEST(Picture, PastTheLimitIsRefusedFromItsHeader) {
    EXPECT_REFUSAL(assets::decode_image(bmp_of({{16385, 1}, {}}), "wide"), limit_exceeded, "wide: ", "16384");
    EXPECT_REFUSAL(assets::decode_image(bmp_of({{1, 16385}, {}}), "tall"), limit_exceeded, "tall: ", "16384");
}

}  // namespace
}  // namespace drawq::test
