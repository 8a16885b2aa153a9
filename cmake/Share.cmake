# A script that fills the engine's part of share/ in the build folder:
#
#   cmake -DSOURCE=CHECKOUT -DSHARE=BUILD/share -DFONTS=FOLDER -P Share.cmake
#
# share/swarf lies under every game's content. share/swarf-sdk has what `swarf new` copies, the
# Blender add-on, and the sources that `swarf export` builds, which here are a link to the checkout.
# The art is Scrapstorm's, so that the repository holds each file once.

# Copies the files in content/FOLDER that match the patterns.
function(take destination folder)
    foreach(pattern IN LISTS ARGN)
        string(REGEX REPLACE "([][*?])" "[\\1]" plain "${SOURCE}/content/${folder}")
        file(GLOB files LIST_DIRECTORIES false "${plain}/${pattern}")
        if(NOT files)
            message(FATAL_ERROR "content/${folder} has no ${pattern}")
        endif()
        file(COPY ${files} DESTINATION "${destination}/${folder}" NO_SOURCE_PERMISSIONS)
    endforeach()
endfunction()

set(engine "${SHARE}/swarf")
take("${engine}" shaders *.glsl)
take("${engine}" effects *.png revive_ring.json revived.json)
take("${engine}" materials dissolve.* water.* drain.* ripple.* livery.*)
take("${engine}" ui/icons *.png)
take("${engine}" ui theme.json party.json arrow.png cobweb.png crosshair.png cut*.png damage_arc.png disc.png
    fade_*.png fog.png glow.png hit_marker.png orb_*.png panel.png ring.png slant.png soft.png
    stripes.png vignette.png wave.png)
take("${engine}" ui coop.json credits.json hints.json host.json join.json lobby.json menu.json
    pause.json quit.json replays.json results.json scores.json select.json settings.json title.json)
# It would be taken for the game's own, in place of the pause and the results.
file(REMOVE "${engine}/ui/run_menu.json")
take("${engine}" languages/swarf *.po)
take("${engine}" fonts/fallback/swarf *)
file(MAKE_DIRECTORY "${engine}/looks" "${engine}/fonts")
file(COPY_FILE "${SOURCE}/tool/viewer/look.json" "${engine}/looks/viewer.json" ONLY_IF_DIFFERENT)
file(COPY_FILE "${FONTS}/Play-Regular.ttf" "${engine}/fonts/regular.ttf" ONLY_IF_DIFFERENT)
file(COPY_FILE "${FONTS}/Play-Bold.ttf" "${engine}/fonts/bold.ttf" ONLY_IF_DIFFERENT)
file(COPY "${SOURCE}/packaging/OFL.txt" DESTINATION "${engine}/fonts" NO_SOURCE_PERMISSIONS)

file(COPY "${SOURCE}/tool/starter" "${SOURCE}/tool/blender" DESTINATION "${SHARE}/swarf-sdk"
    NO_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
file(CREATE_LINK "${SOURCE}" "${SHARE}/swarf-sdk/source" SYMBOLIC)

set(shooter "${SHARE}/swarf-sdk/starter/shooter/content")
set(adventure "${SHARE}/swarf-sdk/starter/adventure/content")
foreach(starter "${shooter}" "${adventure}")
    take("${starter}" models melee.glb scrap_*.glb)
    take("${starter}" effects hit_spark.json land_puff.json robot_burst.json slash.json step_puff.json)
    take("${starter}" cues party.json)
    take("${starter}" sounds common.json loops.json)
    take("${starter}" sounds/loops *.ogg)
    take("${starter}" sounds/common *.ogg)
    take("${starter}" sounds/arena melee_*.ogg)
endforeach()

# An old light map would be taken in place of the present one.
file(REMOVE "${shooter}/levels/yard.light.png")
take("${shooter}" levels yard.*)
take("${shooter}" models player.glb blaster.glb grenade.glb ice_shard.glb)
take("${shooter}" effects bolt.json explosion.json grenade_trail.json muzzle_flash.json spawn_burst.json
    wall_spark.json)
take("${shooter}" music arena*)
take("${shooter}" sounds/arena blaster*.ogg grenade_throw*.ogg round_start*.ogg spawn*.ogg)

take("${adventure}" models dungeon_hammer.glb dungeon_loot.glb pickup_health.glb pickup_overdrive.glb)
take("${adventure}" effects dungeon_beacon.json dungeon_slam.json level_up.json pickup_burst.json)
take("${adventure}" music rush_forest*)
take("${adventure}" sounds/dungeon gate.ogg loot.ogg wrench_swing_*.ogg)
take("${adventure}" sounds/brawl dodge.ogg)

take("${SHARE}/swarf-sdk/starter/empty/content" models player.glb)
