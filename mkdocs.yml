site_name: One Neuron, One Line
site_description: Why one neuron cannot learn XOR, with every result computed.
site_url: !ENV [SITE_URL, ""]
strict: true
exclude_docs: /overrides/

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - The essay:
      - The puzzle: index.md
      - neuron.md
      - proof.md
      - second-layer.md
      - history.md
      - scorecard.md
      - sources.md
  - Going further:
      - going-further/training.md
      - going-further/lab.md
      - going-further/how-rare.md
      - going-further/why-wont-it-learn.md
      - going-further/your-table.md
      - going-further/exercises.ipynb
      - going-further/glossary.md
      - going-further/teachers.md
  - Reference:
      - reference/python.md
      - reference/command-line.md
      - reference/writing-a-page.md
      - reference/code.md
      - reference/performance.md

theme:
  name: material
  custom_dir: docs/overrides
  font: false
  favicon: assets/icon.svg
  logo: assets/icon.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - search.highlight
    - toc.integrate
  palette:
    - media: (prefers-color-scheme)
      toggle: {icon: material/brightness-auto, name: Switch to light}
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/brightness-7, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/brightness-4, name: Follow the system}

extra:
  repository: !ENV [REPO_URL, ""]  # repo_url would have each page call GitHub

extra_css:
  - assets/css/theme.css
  - assets/css/figures.css

extra_javascript:
  - path: assets/js/main.js
    type: module

markdown_extensions:
  - straightcut.site.extension
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight:
      pygments_lang_class: true
  - pymdownx.superfences
  - smarty
  - toc:
      permalink: true
      toc_depth: 2

plugins:
  - straightcut
  - straightcut-browser
  - search
  - markdown-exec:
      languages: [python]
      ansi: "off"
  - mkdocs-jupyter
  - mkdocstrings:
      handlers:
        python:
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            docstring_section_style: list
            members_order: source
            filters: ["!^_"]
            show_bases: false
            show_labels: false
