appId: app.whofix.desktop
directories:
  buildResources: resources
  output: dist
icon: resources/icon.png
# A .deb must name a home page, and the project has none on the web.
extraMetadata:
  homepage: file:///opt/Whofix
  desktopName: whofix.desktop
files:
  - out
  - resources/icon.png
  - resources/sample-export.xml.gz
  - LICENSE
  # Node's way to start a compute process, which the fuses forbid here.
  - "!out/main/compute-node.js"
  # Of the packages, the app loads SQLite alone.
  - "!node_modules/!(better-sqlite3)/**"
  - "!node_modules/better-sqlite3/{build,deps,src}/**"
  - "!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}).node"
asarUnpack:
  - "**/*.node"
npmRebuild: false
electronLanguages: [en-US, en]
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  resetAdHocDarwinSignature: true
fileAssociations:
  - ext: whofix
    name: Whofix project
    mimeType: application/x-whofix
    role: Editor
linux:
  target: deb
  # `whofix` is the command line.
  executableName: whofix-app
  category: Development
  maintainer: The Whofix authors
  synopsis: Suggests who should fix each new bug
  syncDesktopName: true
deb:
  # The default list lacks two libraries without which Electron does not start.
  depends: [libgtk-3-0, libnss3, libasound2, libgbm1, libsecret-1-0, xdg-utils]
  fpm: [bin/whofix.sh=/usr/bin/whofix]
win:
  target: nsis
mac:
  target: dmg
  category: public.app-category.developer-tools
