drawq_add_example(planner_alone SOURCES main.cpp LIBRARIES drawq::core)
