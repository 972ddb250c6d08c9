# stage.py copies this into a folder of its own, beside app/. Run Buildozer there.

[app]
title = Ticktape
package.name = ticktape
package.domain = org.ticktape
version.filename = %(source.dir)s/ticktape/version.py
version.regex = VERSION = "(.*)"

# With no source.include_exts, every staged file comes along: shaders, tiles and demos too.
source.dir = app
icon.filename = %(source.dir)s/ticktape_ui/icon.png
presplash.filename = %(source.dir)s/ticktape_ui/icon.png
android.presplash_color = #0b1026

# The first line has python-for-android recipes. The rest have pure Python wheels, each with what it
# needs in turn. certifi is for the score client: Python on Android has no root certificates.
requirements = python3,openssl,android,pyjnius,kivy,numpy,
    attrs,cattrs,typing_extensions,certifi,filetype,fonttools,packaging,platformdirs,plyer,segno,
    urllib3,websockets
android.blacklist_src = blacklist.txt

# Only scores and rooms use the network, and only once the player names a server.
android.permissions = android.permission.INTERNET

orientation = landscape,portrait,landscape-reverse,portrait-reverse
android.manifest.orientation = fullUser
fullscreen = 0
# A run steered by tilt may go on for minutes without a touch.
android.wakelock = True

# numpy's recipe needs API 24.
android.minapi = 24
android.ndk_api = 24
android.archs = arm64-v8a,armeabi-v7a

# Release 2026.05.09 cannot build this: it hands Android wheels to the host's pip, and its pip breaks
# on the second architecture. This commit has both fixes (its pull requests 3366 and 3360).
p4a.branch = develop
p4a.commit = 5865575d81d53617784428ee29f57be2716311ea
# The recipe's numpy 2.3.0 does not compile with NDK 25.
android.ndk = 28c

[buildozer]
log_level = 1
