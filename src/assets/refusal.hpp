// The readers unwind to their public function at the first fault in a file. No exception passes that
// function.
#pragma once

#include <filesystem>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

#include "assets/message.hpp"
#include "drawq/assets/file.hpp"

namespace drawq::assets {

struct Refusal {
    Status status;
};

template <class T>
T value_of(Result<T> result) {
    if (!result.ok()) throw Refusal{result.status()};
    return *std::move(result);
}

inline Result<std::string> read_with(const FileReader& reader, const std::filesystem::path& path) {
    return reader ? reader(path) : read_file(path);
}

template <class Read>
Result<std::invoke_result_t<Read>> catch_refusal(const std::filesystem::path& path, Read read) {
    try {
        return read();
    } catch (const Refusal& refusal) {
        return refusal.status;
    } catch (const std::bad_alloc&) {
        return failure_at(text_of(path), Error::limit_exceeded, "there is not enough memory to read it");
    }
}

}  // namespace drawq::assets
