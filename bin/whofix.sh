#!/bin/sh
# The .deb's command line. It opens no page, so it needs no display, and has nothing for Chromium's sandbox to hold.
exec whofix-app --command-line --ozone-platform=headless --disable-gpu --no-sandbox --no-zygote --log-level=3 -- "$@"
