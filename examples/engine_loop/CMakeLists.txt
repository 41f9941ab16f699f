find_package(Threads REQUIRED)
drawq_add_example(engine_loop SOURCES main.cpp LIBRARIES drawq::core Threads::Threads)
