# The manual as a site: see docs/contributing.md. The first page and the navigation come from README.md.
site_name: LightKeeper
site_dir: build/site
strict: true
exclude_docs: /examples/
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
hooks: [tools/site_pages.py]
watch: [README.md, lightkeeper, lightkeeper_doubles]

extra_css: [site.css]
theme:
  name: material
  font: false # The theme would load its fonts from another host.
  features: [content.code.copy, navigation.footer, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default }
    - { media: "(prefers-color-scheme: dark)", scheme: slate }

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

plugins:
  - search:
      separator: '[\s\-.,:()"`/=]+'
  - mkdocstrings:
      handlers:
        python:
          options:
            extensions: [tools/site_docstrings.py]
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            members_order: alphabetical
            merge_init_into_class: true
            separate_signature: true
            line_length: 90
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
