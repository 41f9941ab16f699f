#include "capture/draw_table.hpp"

#include <gtest/gtest.h>

namespace drawq::tool {
namespace {

TEST(DrawTable, ReadsItAsPeopleAndSpreadsheetsSaveIt) {
    const std::vector<TableDraw> wanted{{{1.5F, 2, 11.5F, 22}, "a, \"b\"", "alpha", ""},
                                        {{-4, 0, 4, 8}, "", "add", ""}};
    for (const char* const text :
         {"x,y,width,height,texture,state\n1.5,2,10,20,\"a, \"\"b\"\"\",alpha\n-4,0,8,8,,add",
          "\xEF\xBB\xBFsep=;\r\nMy frame;;\r\n\r\nX (px);Y;W;H;Texture;State;\r\n1,5;2;10;20;\"a, "
          "\"\"b\"\"\";alpha;\r\n"
          ";;;;;;\r\n\xE2\x88\x92"
          "4;0;8;8;;add;\r\n",
          "state\tz\ttexture\tleft\ttop\tright\tbottom\ralpha\t9\ta, \"b\"\t1.5\t2\t11.5\t22\r# a "
          "comment\radd\t9\t\t4\t0\t-4\t8\r",
          "x, y, w, h, image, blend\n +1.5 , 2e0, 10, 20, \"a, \"\"b\"\"\", alpha\nx, y, w, h, image, "
          "blend\n-4,0,8,8, ,add\n"}) {
        const Result<std::vector<TableDraw>> draws = read_draw_table(text);
        ASSERT_TRUE(draws.ok()) << draws.status().message();
        EXPECT_TRUE(*draws == wanted) << text;
    }
}

TEST(DrawTable, NamesTheLineAndTheValueThatItCannotRead) {
    const std::string header = "x,y,w,h,texture\n\n";
    for (const auto& [text, start] : std::vector<std::pair<std::string, std::string>>{
             {"1,2,3,4,a\n", "there is no header"},
             {header, "there is no draw"},
             {"x,y,w,h\n1,2,3,4", "line 1: the header has no column named texture"},
             {"x,y,w,h,x,texture\n", "line 1: two columns are named x"},
             {header + "1,2,wide,4,a", "line 3: w \"wide\" is not a number"},
             {header + "1,2,nan,4,a", "line 3: w \"nan\" is not a number"},
             {header + "1,2", "line 3: w \"\" is not a number"},
             {header + "\"1,200\",2,3,4,a", "line 3: x \"1,200\" may have a decimal comma"},
             {"x;y;w;h;texture\n1,5;2;3;4;a\n1.200;2;3;4;a", "line 3: numbers have both points and commas"},
             {header + "1,5,2,3,4,a", "line 3: there are 6 cells"},
             {header + "1,2,3,4,\"a\n1,2,3,4,b", "line 3: a quote is never closed"},
             {std::string("\xFF\xFEx\0", 4), "this is UTF-16"}}) {
        EXPECT_EQ(read_draw_table(text).status().message().substr(0, start.size()), start);
    }
}

}  // namespace
}  // namespace drawq::tool
