#!/usr/bin/env bash
# Builds the optional @tensorflow/tfjs-node on conda-forge's libtensorflow, for a Linux machine that
# cannot download the archive which the package's own installer wants. Needs micromamba and a compiler.
set -euo pipefail
prefix=$(realpath -m "${1:?usage: build-native-tensorflow.sh FOLDER}")
package=node_modules/@tensorflow/tfjs-node

node -e "require('@tensorflow/tfjs-node')" >/dev/null 2>&1 && exit 0
[ -e "$prefix/lib/libtensorflow.so" ] || micromamba create -y -q -p "$prefix" -c conda-forge 'libtensorflow=*=cpu*'
[ -d "$package" ] || npm install --no-save --ignore-scripts @tensorflow/tfjs-node
mkdir -p "$package/deps"
for folder in include lib; do ln -sfn "$prefix/$folder" "$package/deps/$folder"; done
(cd "$package" && npx node-pre-gyp rebuild --build-from-source --loglevel=error)
