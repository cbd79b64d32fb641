name: Apple

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  macos:
    name: Test on macOS
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: swift test

  ios:
    name: Test on the iOS Simulator
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Choose a simulator
        run: |
          device=$(xcrun simctl list devices available --json |
            jq -er '[.devices[][] | select(.name | startswith("iPhone"))] | last | .udid')
          echo "DEVICE=$device" >>"$GITHUB_ENV"
      - name: Test the adapters
        env:
          # Leaves out tokq, which is not for iOS.
          TOKEN_SEARCH_ADAPTERS_ONLY: "1"
        run: xcodebuild test -scheme swift-token-search-Package -destination "id=$DEVICE"

  build:
    name: Build for ${{ matrix.platform }}
    runs-on: macos-26
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        platform:
          - iOS Simulator
          - macOS
          - macOS,variant=Mac Catalyst
          - tvOS Simulator
          - watchOS Simulator
          - visionOS Simulator
    env:
      DESTINATION: generic/platform=${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - name: Build the libraries
        run: |
          for scheme in TokenSearch{SwiftUI,UIKit,SQLite,Predicate,HTTP,OpenSearch,SwiftData,CoreData,Testing}; do
            xcodebuild build -quiet -scheme "$scheme" -destination "$DESTINATION"
          done
      - name: Build the sample app with both default isolations
        if: matrix.platform == 'iOS Simulator' || matrix.platform == 'macOS'
        run: |
          for isolation in nonisolated MainActor; do
            xcodebuild build -quiet -project Examples/SampleApp/SampleApp.xcodeproj -scheme SampleApp \
              -destination "$DESTINATION" CODE_SIGNING_ALLOWED=NO SAMPLE_ISOLATION="$isolation"
          done
      - name: Build the reference
        if: matrix.platform == 'iOS Simulator'
        run: |
          for scheme in TokenSearch{SwiftUI,SQLite,Predicate,OpenSearch,SwiftData,CoreData,Testing}; do
            xcodebuild docbuild -quiet -scheme "$scheme" -destination "$DESTINATION"
          done
