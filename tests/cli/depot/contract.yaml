openapi: 3.0.3
info: {title: Depot, version: '1.4'}
paths:
  /crates:
    post:
      requestBody:
        content:
          application/json:
            schema:
              required: [label]
              properties:
                label: {type: string, maxLength: 40}
                weightKg: {type: integer}
      responses:
        201: {$ref: '#/components/responses/Crate'}
  /crates/{id}:
    get:
      responses:
        200: {$ref: '#/components/responses/Crate'}
        404: {description: No such crate}
    delete:
      responses:
        204: {description: Removed}
components:
  responses:
    Crate:
      description: A crate
      content:
        application/json:
          schema:
            required: [id, label]
            properties:
              id: {type: integer}
              label: {type: string}
              size: {type: string, enum: [Small, Large]}
