appId: org.leaflab.workstation
productName: LeafLab
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: resources
icon: release/stage/icon.png

# The archive holds only the shell. Native modules are built for stock Node and live with the engine.
npmRebuild: false
files: [out/main, out/preload, package.json, "!node_modules"]
extraResources:
  - { from: release/stage/engine, to: engine }
  # A node_modules at the top of a copied folder is dropped without a word.
  - { from: release/stage/engine/node_modules, to: engine/node_modules }
  - README*.md

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

win:
  target: nsis
nsis:
  oneClick: false
  # The system's path and the firewall need an administrator.
  perMachine: true
  include: resources/windows/installer.nsh
  allowToChangeInstallationDirectory: true
  installerLanguages: [en_US, zh_CN]

# Not AppImage, whose default entry turns Chromium's sandbox off.
linux:
  target: deb
  # `leaflab` is the command line, as on Windows.
  executableName: leaflab-desktop
  category: Science
  maintainer: LeafLab maintainers
deb:
  recommends: [libaravis-0.8-0, ffmpeg, fonts-noto-cjk]
  fpm: [resources/linux/leaflab=/usr/bin/leaflab]

# ONNX Runtime has no binary for Intel Macs.
mac:
  target: [{ target: dmg, arch: [arm64] }]
  category: public.app-category.productivity
  binaries: [Contents/Resources/engine/runtime/node]
  entitlements: resources/entitlements.mac.plist
  entitlementsInherit: resources/entitlements.mac.plist
  extendInfo:
    NSCameraUsageDescription: LeafLab photographs samples. LeafLab 需要使用相机拍摄样品。
