cmake_minimum_required(VERSION 3.21)
project(control_msgs)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
set(needed action_msgs builtin_interfaces geometry_msgs sensor_msgs std_msgs trajectory_msgs)
foreach(package IN LISTS needed)
  find_package(${package} REQUIRED)
endforeach()
include(../../scripts/ros_wheels.cmake)

file(GLOB interfaces RELATIVE ${PROJECT_SOURCE_DIR} msg/*.msg action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES ${needed})
ament_package()
