# CPack runs this on the files that it has gathered, to make them as Debian has them.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")

foreach(content swarf ${CPACK_PACKAGE_NAME})
    set(fonts "${share}/${content}/fonts")
    file(CREATE_LINK /usr/share/fonts/truetype/play/Play-Regular.ttf "${fonts}/regular.ttf" SYMBOLIC)
    file(CREATE_LINK /usr/share/fonts/truetype/play/Play-Bold.ttf "${fonts}/bold.ttf" SYMBOLIC)
endforeach()

file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
file(GLOB pages "${share}/man/*/*")
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
