openapi: 3.0.3
info: {title: Zoo, version: "1"}
paths:
  /pets/{id}:
    get:
      responses:
        "200": &pet
          description: ok
          content:
            application/json: {schema: {$ref: "#/components/schemas/Pet"}}
        4XX:
          description: refused
          content:
            application/problem+json: {schema: {type: object}}
    put:
      responses:
        "201":
          <<: *pet
          headers:
            Location: {required: true, schema: {type: string}}
  /keeper:
    get:
      responses:
        "200":
          description: ok
          content:
            application/*: {schema: {$ref: "parts/keeper.yaml#/Keeper"}}
  /remote:
    get:
      responses:
        "200": {$ref: "https://example.invalid/shared.yaml#/Ok"}
components:
  schemas:
    Pet:
      oneOf:
        - $ref: "#/components/schemas/Cat"
        - $ref: "#/components/schemas/Dog"
      discriminator:
        propertyName: kind
        mapping: {cat: "#/components/schemas/Cat"}
      required: [kind]
    Cat:
      allOf:
        - $ref: "#/components/schemas/Pet"
        - properties:
            lives: {type: integer, minimum: 0, exclusiveMinimum: true}
    Dog:
      type: object
      properties:
        friend: {nullable: true, allOf: [{$ref: "#/components/schemas/Pet"}]}
