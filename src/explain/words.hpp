// Numbers and users' names as text, whatever the locale.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace drawq::explaining {

/// "28,200".
std::string grouped(std::uint64_t number);
/// "1 call", "28,200 calls".
std::string counted(std::uint64_t number, std::string_view noun);
/// "0x1f".
std::string hex(std::uint64_t number);
/// A handle in hexadecimal, without the mark of its device.
std::string handle_words(std::uint64_t handle, std::uint64_t mark);
/// The fewest digits that read back as `number`.
std::string shortest(float number);
/// "a, b and c". Past `most` items the rest are only counted.
std::string listed(std::span<const std::string> items, std::size_t most);
/// Adds `item`, after a comma unless it is the first.
void add_item(std::string& list, std::string_view item);

/// Valid UTF-8 on one line: a character that would steer a terminal becomes a \u escape, and a byte that is
/// not UTF-8 becomes U+FFFD.
std::string printable(std::string_view text);
/// The same as a JSON string with its quotes, in which `<` is escaped too.
std::string json_string(std::string_view text);

}  // namespace drawq::explaining
