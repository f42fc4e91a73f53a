import type { ArchitectureName, Backbone } from '../learn/backbones/backbone.ts';

/** SAM is stored and fetched like the backbones, but outlines pieces and takes no part in training. */
export type NetworkFamily = ArchitectureName | 'sam2';

/** Weights on the Hugging Face Hub. Whatever serves them, only these very bytes are kept. */
export interface Published extends Omit<Backbone<NetworkFamily>, 'load'> {
  /** The commit that holds these bytes, so that a publisher's later change breaks no download. */
  readonly revision: string;
  readonly licence: string;
  /** It is fetched only by name, as another does its work better. */
  readonly superseded?: boolean;
}

/** The best first. */
export const PUBLISHED: readonly Published[] = [
  {
    name: 'facebook/dinov2-small',
    revision: 'ed25f3a31f01632728cabb09d1542f84ab7b0056',
    architecture: 'dinov2',
    sha256: 'ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1',
    bytes: 88_249_960,
    licence: 'Apache-2.0',
  },
  {
    name: 'timm/mobilenetv4_conv_small.e2400_r224_in1k',
    revision: '331fb803779522b685cf942e15f914fb6741c1eb',
    architecture: 'mobilenet',
    sha256: '7a7102ec18f62bbfb555b6fe829bbb5af749516b84174926c29ffdfdfc03aec4',
    bytes: 15_223_016,
    licence: 'Apache-2.0',
  },
  {
    name: 'timm/resnet18.a1_in1k',
    revision: '491b427b45c94c7fb0e78b5474cc919aff584bbf',
    architecture: 'resnet',
    sha256: '80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612',
    bytes: 46_807_446,
    licence: 'Apache-2.0',
    superseded: true,
  },
  {
    name: 'facebook/sam2.1-hiera-tiny',
    revision: 'de431c4043854a71d8101e17995dfe596bf101a5',
    architecture: 'sam2',
    sha256: '48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7',
    bytes: 155_908_064,
    licence: 'Apache-2.0',
  },
];
