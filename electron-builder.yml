appId: app.whofix.desktop
directories:
  buildResources: resources
  output: dist
icon: resources/icon.png
files:
  - out
  - resources/icon.png
  - resources/sample-export.xml.gz
  - LICENSE
  # The command line's entries, and the chunks that only it loads.
  - "!out/main/{cli,compute-node}.js"
  - "!out/main/chunks/{server,cli-progress}-*.js"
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
  category: Development
  maintainer: The Whofix authors
win:
  target: nsis
mac:
  target: dmg
  category: public.app-category.developer-tools
