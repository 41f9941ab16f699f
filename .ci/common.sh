# shellcheck shell=bash
# What the steps share. They all run in the repository's root.
source "$(dirname "${BASH_SOURCE[0]}")/../dev"
cd "$root"

cores=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL=$cores CTEST_PARALLEL_LEVEL=$cores CTEST_OUTPUT_ON_FAILURE=1
export UBSAN_OPTIONS=print_stacktrace=1
# With huge pages for their heaps, the compilers spend less time on page faults.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1

fail() {
  echo "$*" >&2
  exit 1
}

# configure NAME FLAGS [OPTION...] makes build/NAME, with warnings as errors and assertions on.
configure() {
  cmake --preset release -B "build/$1" -DCMAKE_CXX_FLAGS_RELEASE="$2" "${@:3}"
}

configure_core() {
  configure "$@" -DDRAWQ_PARTS= -DDRAWQ_BUILD_TOOL=OFF
}

fast_linker=("-DCMAKE_"{EXE,SHARED}"_LINKER_FLAGS=-fuse-ld=mold")

# One Clang build serves the sanitizers, the fuzzers, clang-tidy and the shared libraries' package.
configure_sanitized() {
  local log
  log=$(configure sanitized "-O0 -gline-tables-only -fsanitize-ignorelist=$root/.ci/unsanitized.txt" \
    -DCMAKE_CXX_COMPILER=clang++-19 -DDRAWQ_BUILD_FUZZERS=ON "${fast_linker[@]}" \
    -DBUILD_SHARED_LIBS=ON -DCMAKE_PROJECT_drawq_INCLUDE="$root/.ci/sanitized.cmake")
  if grep -- '^-- drawq: ' <<<"$log"; then fail "The checks must leave nothing out."; fi
}

# Installs Conan, ruff and mypy in $python_tools. Debian 12 has only the last, so they come from conda-forge.
use_python_tools() {
  local tools=$root/build/python-tools
  command -v micromamba >/dev/null || fail "This step needs micromamba."
  mkdir -p "$root/build"
  (
    flock 9  # Both lanes may ask at once.
    [[ -e $tools/complete ]] && exit
    rm -rf "$tools"
    micromamba create -q -y -p "$tools" --override-channels -c conda-forge conan=2.26 ruff=0.16 mypy=2.3
    touch "$tools/complete"
  ) 9>"$tools.lock"
  python_tools=$tools/bin
}

# run_tests PROGRAM... fails too when a filter matches nothing.
run_tests() {
  local log
  log=$("$@" --gtest_brief=1 2>&1) || fail "$log"
  grep 'PASSED *\] [1-9]' <<<"$log"
}

# Moves to an empty folder outside the checkout that holds only a user's project, in user/.
leave_checkout() {
  outside=$(mktemp -d)
  trap 'rm -rf "$outside"' EXIT
  cp -r tests/package/user "$outside"
  cd "$outside"
}

# try_user FOLDER [OPTION...] builds the user's project in FOLDER and runs its programs.
try_user() {
  cmake -S user -B "$1" -G Ninja "${@:2}"
  cmake --build "$1"
  ctest --test-dir "$1" --no-tests=error
}

# try_pkg_config PREFIX COMPILER...
try_pkg_config() {
  local flags
  flags=$(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs drawq-{load,capture,text,gl,vulkan,imgui,sdl})
  # shellcheck disable=SC2086
  "${@:2}" -std=c++20 user/every_part.cpp $flags -o every_part
  LD_LIBRARY_PATH=$1/lib ./every_part
}

# try_command PREFIX
try_command() {
  rm -f demo.png
  "$1/bin/drawq" render demo:sprites -o demo.png
  file demo.png | grep 'PNG image data'
  # It gets this far only if it finds the library that it preloads.
  grep "without using SDL's renderer" <("$1/bin/drawq" record -o none.dqc -- true 2>&1)
}

# build_shaders NAME writes the headers that the sources of build/NAME include, and compiles nothing.
build_shaders() {
  ninja -C "build/$1" -t targets all | sed -n 's/^\([a-z0-9_]*_shader\): phony$/\1/p' |
    xargs cmake --build "build/$1" --target
}
