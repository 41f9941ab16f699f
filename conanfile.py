"""The Conan 2 recipe. It requires no other package, so it builds where no remote can be reached."""

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.errors import ConanException
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout


class Drawq(ConanFile):
    name = "drawq"
    description = "Sorts and batches draws into few calls that give the same picture"
    license = "MIT"
    package_type = "library"
    settings = ("os", "arch", "compiler", "build_type")
    # `parts` is DRAWQ_PARTS. What a part needs, and Highway, must be installed on the system.
    # Conan replaces this dictionary with an object that has the chosen values.
    options: Any = {"shared": [True, False], "parts": ["ANY"], "highway": [True, False]}
    default_options = {"shared": False, "parts": "sprite", "highway": False}
    exports_sources = ("CMakeLists.txt", "LICENSE", "cmake/*", "include/*", "src/*")

    def set_version(self) -> None:
        header = Path(self.recipe_folder, "include/drawq/config.h").read_text(encoding="utf-8")
        self.version = ".".join(re.findall(r"#define DRAWQ_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)", header))

    def validate_build(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["BUILD_TESTING"] = False
        toolchain.cache_variables["DRAWQ_BUILD_TOOL"] = False
        toolchain.cache_variables["DRAWQ_PARTS"] = str(self.options.parts)
        toolchain.cache_variables["DRAWQ_USE_HIGHWAY"] = bool(self.options.highway)
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        # CMake leaves out a part whose dependencies are missing, but the package's options promise it.
        for part in filter(None, str(self.options.parts).split(";")):
            if not Path(self.package_folder, f"lib/cmake/drawq/drawq-{part}.cmake").exists():
                raise ConanException(f"drawq::{part} was left out. CMake's output says what it needs.")

    def package_info(self) -> None:
        # drawq's own CMake package is used, since it also brings the functions that compile shaders.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/drawq"]
