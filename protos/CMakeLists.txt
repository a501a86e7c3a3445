# Messages only. Methods are found through their descriptors (libs/rpc/method.h), so no stubs are generated.
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

file(GLOB_RECURSE own RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.proto)
set(standard grpc/health/v1/health.proto grpc/reflection/v1/reflection.proto
             grpc/reflection/v1alpha/reflection.proto)

foreach(proto IN LISTS own standard)
  string(REGEX REPLACE "\\.proto$" "" stem ${generated}/${proto})
  set(root ${CMAKE_CURRENT_SOURCE_DIR})
  if(proto IN_LIST standard)
    set(root ${GRPC_PROTO_DIR})
  endif()
  add_custom_command(
    OUTPUT ${stem}.pb.cc ${stem}.pb.h
    COMMAND protobuf::protoc -I ${root} --cpp_out ${generated} ${proto}
    DEPENDS ${root}/${proto}
    COMMENT "Generating ${proto}")
  list(APPEND sources ${stem}.pb.cc)
endforeach()

add_library(arbiter_protos STATIC ${sources})
add_library(arbiter::protos ALIAS arbiter_protos)
target_include_directories(arbiter_protos SYSTEM PUBLIC ${generated})
target_link_libraries(arbiter_protos PUBLIC protobuf::libprotobuf)
